"""Numbers and names as a reader sees them."""

import re
from collections.abc import Sequence

from ontosift.results.columns import ResultRow

_NAMESPACES = {"BP": "Biological process", "MF": "Molecular function", "CC": "Cellular component"}


def namespace_title(namespace: str) -> str:
    return _NAMESPACES.get(namespace, namespace.replace("_", " "))


def term_url(term: str) -> str:
    """The term's public page, or nothing for a gene set whose name is not an ontology's id."""
    if re.fullmatch(r"GO:[0-9]{7}", term):
        return f"https://amigo.geneontology.org/amigo/term/{term}"
    if re.fullmatch(r"[A-Za-z]+:[0-9]+", term):
        return f"https://purl.obolibrary.org/obo/{term.replace(':', '_')}"
    return ""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def percent(probability: float) -> str:
    # A sampler cannot tell near certainty from certainty.
    return ">99%" if probability > 0.99 else "<1%" if probability < 0.01 else f"{probability:.0%}"


def p_value(p: float) -> str:
    if p < 1e-300:
        return "<1e-300"
    return f"{p:.2g}" if p >= 0.001 else f"{p:.1e}".replace("e-0", "e-")


def certainty(row: ResultRow) -> str:
    """The probability of a signal or term, or the adjusted p-value."""
    return p_value(row.p_adjusted) if row.probability is None else percent(row.probability)


def certainty_title(row: ResultRow) -> str:
    return "Adjusted p" if row.probability is None else "Probability"


def gene_share(row: ResultRow) -> str:
    return f"{row.term_size:,}" if row.hits is None else f"{row.hits:,} of {row.term_size:,}"


def fold(row: ResultRow) -> str:
    value = row.fold_enrichment
    return "" if value is None else f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


def shortened(text: str, width: int) -> str:
    """Printable text of at most `width` characters. Names often differ only at their ends."""
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    tail = width // 3
    return text if len(text) <= width else f"{text[: width - tail - 1]}…{text[-tail:]}"
