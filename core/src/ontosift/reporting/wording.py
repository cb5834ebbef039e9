"""Numbers and names as a reader sees them."""

import re
import textwrap
from collections.abc import Sequence
from itertools import takewhile

from ontosift.base.errors import named_command
from ontosift.index.organisms import ORGANISMS
from ontosift.results.columns import ResultRow

_NAMESPACES = {"BP": "Biological process", "MF": "Molecular function", "CC": "Cellular component"}
_KEGG_PREFIXES = "|".join(["ko", "map", *(each.kegg for each in ORGANISMS.values())])
_PAGES = {
    r"GO:[0-9]{7}": "https://amigo.geneontology.org/amigo/term/{id}",
    r"[A-Za-z]+:[0-9]+": "https://purl.obolibrary.org/obo/{obo_id}",
    r"R-[A-Z]{3}-[0-9]+": "https://reactome.org/content/detail/{id}",
    rf"({_KEGG_PREFIXES})[0-9]{{5}}": "https://www.kegg.jp/pathway/{id}",
    r"HALLMARK_[A-Z0-9_]+": "https://www.gsea-msigdb.org/gsea/msigdb/human/geneset/{id}.html",
}
_LONGEST_WORD = 34


def namespace_title(namespace: str) -> str:
    return _NAMESPACES.get(namespace, namespace.replace("_", " "))


def term_url(term: str) -> str:
    """The term's public page, or nothing for a gene set whose name is no database's id."""
    for pattern, page in _PAGES.items():
        if re.fullmatch(pattern, term):
            return page.format(id=term, obo_id=term.replace(":", "_"))
    return ""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some_of(shown: int, whole: int, noun: str = "finding") -> str:
    if shown < whole:
        return f"The best {shown} of {whole:,} {noun}s"
    return f"All {whole} {noun}s" if whole > 1 else f"The one {noun}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def percent(probability: float) -> str:
    # A sampler cannot tell near certainty from certainty.
    return ">99%" if probability > 0.99 else "<1%" if probability < 0.01 else f"{probability:.0%}"


def p_value(p: float) -> str:
    if p < 1e-300:
        return "<1e-300"
    return f"{p:.2g}" if p >= 0.001 else f"{p:.1e}".replace("e-0", "e-")


def certainty_title(row: ResultRow) -> str:
    return "Adjusted p" if row.probability is None else "Probability"


def share(hits: int | None, size: int) -> str:
    return f"{size:,}" if hits is None else f"{hits:,} of {size:,}"


def times(fold: float) -> str:
    return (f"{fold:,.0f}" if fold >= 100 else f"{fold:.1f}") + "\N{MULTIPLICATION SIGN}"


def number_cells(row: ResultRow, effect: str) -> list[str]:
    """Its genes, its fold enrichment (or its effect, if that is named) and its certainty."""
    value, write = (row.effect, "{:.2f}".format) if effect else (row.fold_enrichment, times)
    certainty = p_value(row.p_adjusted) if row.probability is None else percent(row.probability)
    return [share(row.hits, row.term_size), "" if value is None else write(value), certainty]


def remark(row: ResultRow) -> str:
    """Which way the term's genes lean, unless that goes without saying."""
    plain = row.direction == "top" or row.study.endswith(row.direction)
    return "depleted" if row.depleted else "" if plain else row.direction


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def first_of(names: Sequence[str], most: int, separator: str = ", ") -> str:
    return separator.join([*names[:most], "…"] if len(names) > most else names)


def some_terms(rows: Sequence[ResultRow], most: int) -> str:
    more = [f"and {len(rows) - most:,} more"] if len(rows) > most else []
    return "; ".join([row.label for row in rows[:most]] + more)


def explain_command() -> str:
    """Without the backticks that set it off in a message."""
    return named_command("explain").replace("`", "")


def signed(change: float) -> str:
    return f"{change:+.1f}".replace("-", "\N{MINUS SIGN}")


def file_name(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "_", text)[:40]


def distinct_labels(names: Sequence[str], width: int) -> list[str]:
    """Short labels, no two alike. Long names first lose the words that they all have."""
    if len(names) > 1 and max(map(len, names)) > 12:
        start, end = _common_words(names), _common_words([name[::-1] for name in names])
        rests = [name[start : len(name) - end] for name in names]
        names = rests if all(rests) else names
    labels = [shortened(name, width) for name in names]
    return [f"{each} ({n})" if labels.count(each) > 1 else each for n, each in enumerate(labels, 1)]


def _common_words(names: Sequence[str]) -> int:
    """The length of the whole words that all the names begin with."""
    common = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return len(re.sub(r"[^\W_]*$", "", "".join(letters[0] for letters in common)))


def wrapped(text: str, width: int, longest: int) -> str:
    """A label in lines that break only between words. What is too long loses its middle."""
    lines = textwrap.wrap(shortened(text.replace("_", " "), longest), width, break_long_words=False)
    return "\n".join(shortened(line, max(width, _LONGEST_WORD)) for line in lines)


def shortened(text: str, width: int) -> str:
    """Printable text of at most `width` characters. Names often differ only at their ends."""
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    tail = width // 3
    return text if len(text) <= width else f"{text[: width - tail - 1]}…{text[-tail:]}"
