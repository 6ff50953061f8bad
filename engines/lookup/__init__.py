"""Look-up aids: a concordancer, options for each source phrase, and other wordings."""
