"""The commands, by subject. Each is a function with the name of its command."""
