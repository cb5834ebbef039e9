"""An ontology and its annotations become an index."""
