"""The command line, and the generators of its wrappers."""
