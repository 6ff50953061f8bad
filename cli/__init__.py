"""The `tprlab` commands: parse, call, print."""
