"""Running a request: studies go through the methods, and results come out."""
