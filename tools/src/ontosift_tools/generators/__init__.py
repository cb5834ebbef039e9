"""What rewrites the parts of a wrapper that list the options and the methods."""
