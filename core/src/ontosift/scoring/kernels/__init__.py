"""The compiled tests."""
