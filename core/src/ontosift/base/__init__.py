"""Errors, limits, options, workers and sparse rows: nothing here knows biology."""
