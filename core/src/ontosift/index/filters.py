"""Which links and which annotations go into an index."""

import re
from typing import NamedTuple, Self

from ontosift.base.errors import UsageError
from ontosift.base.naming import named
from ontosift.index.options import Sources

_REGULATES = ("regulates", "negatively_regulates", "positively_regulates")


class Filters(NamedTuple):
    """The filtering options of `Sources`, spelled as the files spell them."""

    relations: list[str]
    evidence: list[str]
    exclude_evidence: list[str]
    exclude_qualifiers: list[str]

    @classmethod
    def of(cls, sources: Sources) -> Self:
        if "has_part" in sources.relations:
            raise UsageError(
                f"{named('relations')}: has_part points down the graph, so nothing can follow it"
            )
        if not all(name.isascii() and name.isidentifier() for name in sources.relations):
            raise UsageError(
                f"{named('relations')} takes names such as is_a, part_of and regulates"
            )
        family = _REGULATES if "regulates" in sources.relations else ()
        return cls(
            list(dict.fromkeys(["is_a", *sources.relations, *family])),
            [code.upper() for code in sources.evidence],
            [code.upper() for code in sources.exclude_evidence],
            [qualifier.lower() for qualifier in sources.exclude_qualifiers],
        )

    def reason_to_drop(self, evidence: str, qualifier: str) -> str:
        """Empty if an annotation with this support is kept."""
        words = re.split(r'[|,\s"]+', qualifier.lower())
        evidence = evidence.strip(' "').upper()
        if "not" in words:
            return "qualifier NOT"
        if evidence == "ND" or evidence in self.exclude_evidence:
            return f"evidence {evidence}"
        if self.evidence and evidence not in self.evidence:
            return "evidence is not among those asked for"
        return next((f"qualifier {word}" for word in words if word in self.exclude_qualifiers), "")
