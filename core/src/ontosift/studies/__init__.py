"""A user's input becomes lists or rankings in a background."""
