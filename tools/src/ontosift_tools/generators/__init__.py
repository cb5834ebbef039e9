"""A module for each wrapper that lists the options and the methods.

Each has `update(text, methods)`, which returns the wrapper's file with those parts rewritten.
"""
