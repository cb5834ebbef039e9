"""The errors that users can expect. Each message is one line: what, where, and the mend."""


class OntosiftError(Exception):
    """Base of every expected error."""


class DataError(OntosiftError):
    """An input cannot be read, or does not fit the other inputs."""


class NoGenesError(DataError):
    """A file of genes is readable, but names none."""

    def __init__(self, path: object) -> None:
        super().__init__(f"{path}: the file has no gene ids")
        self.path = path


class UsageError(OntosiftError):
    """The options ask for something impossible."""


class PluginError(OntosiftError):
    """A method's plugin cannot be loaded, or breaks the contract."""
