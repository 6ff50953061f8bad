"""Black-box prediction from translated sub-segments (Torregrosa et al. 2017, section 2.1)."""
