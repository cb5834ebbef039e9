"""The evaluate stage: how well methods recover known terms, and how stable their answers are."""
