"""The formats of ontologies, annotations and id maps."""
