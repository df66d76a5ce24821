"""What scripts and the command line use: the Python API, and its JSON."""
