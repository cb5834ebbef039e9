"""The options that say what goes into an index."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AnnotationFilters:
    """Which links and annotation rows go into an index."""

    relations: tuple[str, ...] = ("is_a", "part_of")
    evidence: tuple[str, ...] = ()
    exclude_evidence: tuple[str, ...] = ()
    exclude_qualifiers: tuple[str, ...] = ()
