"""Ready studies for `tprlab new` to copy."""
