"""Bytes, generic tables and staged outputs."""
