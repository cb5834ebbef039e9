"""The only code that knows the format of the results table and of the run record."""
