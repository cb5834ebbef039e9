"""The compiled writer of rows."""
