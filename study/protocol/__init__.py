"""What a researcher writes: the protocol, its forms and its texts."""
