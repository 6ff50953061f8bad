"""Each measure, written once against the session model, beside its entry in the codebook."""
