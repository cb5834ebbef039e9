"""Telling ids that do not belong to an index: they are of another kind, or of another species."""

import functools
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ontosift.base.errors import DataError, named
from ontosift.index.matching import GeneMatcher, How, Match
from ontosift.index.model import Index

_HUMAN = "9606"
_FEWEST_TO_JUDGE = 10
# Symbols that, in any letter case, give their species away.
_PARTICULAR = re.compile(
    r"(?i)(?P<human>znf\d+|hla-\w+|c[\dxy]+orf\d+|linc\d+|kiaa\d+)"
    r"|(?P<rodent>zfp\d{3}|h2-\w+|rt1-\w+|gm\d{3,}|\w+\drik|trp53\w*|ly6[ac]\d?)"
    r"|(?P<zebrafish>si:.+|zgc:.+)|(?P<fly>cg\d{4,})"
)
_SYSTEMATIC = re.compile(r".*\d{3}.*")


def check_known(index: Index, what: str, known: int, total: int, examples: Sequence[str]) -> None:
    """Refuse ids of which under a tenth are known."""
    if known < 0.1 * total:
        ours = index.genes[:: max(1, len(index.genes) // 4)][-3:]
        raise DataError(
            f"only {known:,} of the {total:,} ids of {what} are in the index; check the species, "
            f"or give {named('id_map')} or {named('orthologs')}. It has ids such as "
            f"{', '.join(repr(id_[:30]) for id_ in examples[:3])}, and the index "
            f"{', '.join(map(repr, ours))}"
        )


def check_species(matcher: GeneMatcher, match: Match, what: str) -> None:
    """Another species' symbols often fit in another case, or by chance as synonyms."""
    taxa = matcher.index.provenance.get("taxa", [])
    if sign := _sign_in_case(matcher.index, match) or _sign_in_synonyms(matcher, match):
        index = f"the index (NCBI taxon {taxa[0]})" if taxa else "the index"
        raise DataError(
            f"{what} seems to be of another species than {index}; give its own annotation, "
            f"{named('orthologs')} or, to match by symbols, {named('allow_other_species')}: {sign}"
        )


def mostly_in_other_case(match: Match) -> bool:
    other_case = np.count_nonzero(match.how == How.OTHER_CASE.value)
    return bool(other_case and 2 * other_case > np.count_nonzero(match.genes >= 0))


@functools.lru_cache(maxsize=1)
def _species_of(index: Index) -> str | None:
    if _HUMAN in index.provenance.get("taxa", [])[:1]:
        return "human"
    found = Counter(each.lastgroup for each in map(_PARTICULAR.fullmatch, index.genes) if each)
    return max(found, key=found.__getitem__, default=None)


def _sign_in_case(index: Index, match: Match) -> str:
    if not mostly_in_other_case(match):
        return ""
    species, own, foreign = _species_of(index), 0, []
    for found, gene in zip(map(_PARTICULAR.fullmatch, match.ids), match.genes, strict=True):
        if found and (found.lastgroup == species or (gene >= 0 and not species)):
            own += 1
        elif found and gene < 0:
            foreign.append(found[0])
    if len(foreign) > own:
        return f"its ids fit only in another letter case, and it has genes such as {foreign[0]!r}"
    cased = [match.ids[i] for i in np.flatnonzero(match.how == How.OTHER_CASE).tolist()]
    capitalised = [id_ for id_ in cased if id_[0].isupper() and not id_.isupper()]
    if species == "human" and not own and 2 * len(capitalised) > len(cased):
        return f"its ids, such as {capitalised[0]!r}, are written as mouse and rat genes are"
    return ""


def _sign_in_synonyms(matcher: GeneMatcher, match: Match) -> str:
    known = np.flatnonzero(match.how <= How.AMBIGUOUS.value)
    if not _FEWEST_TO_JUDGE <= len(known) < len(match.ids) / 2:
        return ""
    ids = [match.ids[i] for i in known.tolist()]
    # Ids such as YAL001C are synonyms in their own species' annotation.
    by_chance = [id_ for id_ in ids if matcher.is_synonym(id_) and not _SYSTEMATIC.fullmatch(id_)]
    if 3 * len(by_chance) < len(known):
        return ""
    return (
        f"only {len(known):,} of its {len(match.ids):,} ids are known, {len(by_chance):,} of them "
        f"merely as synonyms, such as {by_chance[0]!r}"
    )
