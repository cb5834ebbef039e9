"""What a column's title says: its role, and the name of the contrast that it belongs to."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple
from unicodedata import normalize

from ontosift.files.cells import GENE_TITLES, cell_at, plain
from ontosift.scoring.plugins import plugin_layouts
from ontosift.studies.layouts import GENERAL, LAYOUTS, Layout

_P = "p(?:val(?:ue)?s?)?"
_LOG = "(?:(?:neg(?:ative)?|minus|[nm])?(?:log|ln)(?:10|2)?)?"
_ADJUSTED = "(?:fdr|bh)?(?:adj(?:ust(?:ed)?)?|corr(?:ected)?|fdr|bh)"
_FOLD = "(?:fc|fold(?:changes?)?|(?:abundance)?ratio)"
# Each role's patterns for `plain` words, in the order of preference.
_USUAL = {
    "padj": (
        *("padj", "fdr", "adjpval", "pvals?adj", "q(?:val(?:ue)?s?)?"),
        f"{_ADJUSTED}{_P}|{_P}{_ADJUSTED}|fdrq(?:val(?:ue)?)?|fdrstepup|stepup{_P}|falsediscoveryrate",
        "lfdr",
    ),
    "p": (f"(?:raw|nominal|(?:un|non)(?:adjusted|corrected))?{_P}|prchisq",),
    "lfc": (
        *("log2foldchange", "logfc", "avglog2?fc"),
        f"(?:avg|mean)?(?:log(?:2|10)?|ln|l2){_FOLD}|{_FOLD}log(?:2|10)?|lfc|l2f",
        f"(?:linear)?{_FOLD}",
        "coef(?:ficient)?",
    ),
    "statistic": ("(?:test|wald|[tz])?stat(?:istic|s)?|[tz](?:value|score)?|scores|estimate|beta",),
    "mean": ("basemean|(?:log|avelog)cpm|av[eg]expr|amean|meanobs|meancounts",),
    # These say that a protein was identified, not that it changed.
    "ignored": ("(?:exp|pg|eg|global|lib)qvalue|proteinfdrconfidence",),
    "gene": (*GENE_TITLES, "genes?names"),
}
_WORD = re.compile(r"[A-Z]+(?=[A-Z][a-z])|[A-Z]+|[a-z]+?(?=log[0-9]*F)|[a-z]+|[0-9]+")
_COLUMN_NUMBER = re.compile(r"\.\.\.\d+$")  # which readr adds
_VAGUE = ("ratio", "fold", "coef")
_ABOUT_A_P = r"(?i)[<≤]|^(signed.*|rank|cutoff|threshold|significant)$"
_ABOUT_A_FOLD = r"(?i).*\b(lfc)?(se|sd|std|stderr|error|ci|abs|absolute|rank|lower|upper)\b"


class Meaning(NamedTuple):
    column: int
    role: str
    preference: int  # the lower, the better
    words: str  # those that gave the role
    contrast: str  # the rest of the title

    @property
    def key(self) -> str:
        return plain(self.contrast)

    @property
    def is_vague(self) -> bool:
        return len(self.words) == 1 or self.words in _VAGUE or self.role == "statistic"

    @property
    def is_sure(self) -> bool:
        """`T cells` is no t statistic, and `lfcSE` no fold change, unless other titles agree."""
        aside = self.role == "lfc" and re.match(_ABOUT_A_FOLD, self.contrast.replace("_", " "))
        return not self.contrast or not (self.is_vague or aside or self.role == "mean")


def read_titles(titles: Sequence[str], declared: Sequence[tuple[str, str]] = ()) -> list[Meaning]:
    """The titles that have a role. Those `declared` for a role come before its usual ones."""
    own = tuple((role, plain(title)) for role, title in declared)
    readings = (_read_title(title, own) for title in titles)
    found = [each._replace(column=column) for column, each in enumerate(readings) if each]
    contrasts = {each.key for each in found if each.is_sure and each.role != "gene"}
    return [each for each in found if each.is_sure or each.key in contrasts]


@lru_cache(maxsize=4096)
def _read_title(title: str, declared: tuple[tuple[str, str], ...]) -> Meaning | None:
    """Of its readings, a p-value wins, then any measure, then the one with more words."""
    roles, search = _compiled(declared)
    found = []
    for words, rest in _runs(title):
        if match := search.fullmatch(words):
            preference = int(str(match.lastgroup)[1:])
            found.append(Meaning(0, roles[preference], preference, words, rest))
    if not found:
        return None
    best = max(found, key=_strength)
    is_verdict = best.role in ("padj", "p") and re.search(_ABOUT_A_P, best.contrast)
    return None if is_verdict else best


def _strength(meaning: Meaning) -> tuple[int, ...]:
    is_p_value = meaning.role in ("padj", "p", "ignored") and meaning.is_sure
    return is_p_value, meaning.role != "gene" and meaning.is_sure, len(meaning.words)


@cache
def _compiled(declared: tuple[tuple[str, str], ...]) -> tuple[list[str], re.Pattern[str]]:
    """One pattern for all titles, and the role of each of its groups."""
    roles, groups = [], list[str]()
    for role, patterns in [*((role, [title]) for role, title in declared), *_USUAL.items()]:
        log = _LOG if role in ("padj", "p") else ""
        for pattern in patterns:
            roles.append(role)
            groups.append(f"(?P<_{len(groups)}>{log}(?:{pattern}){log})")
    return roles, re.compile("|".join(groups))


@lru_cache(maxsize=1024)
def _runs(title: str) -> list[tuple[str, str]]:
    """Each run of words in the title, as plain text, with what is left of the title."""
    text = re.sub("^[CMNT]: ", "", normalize("NFKC", title))  # Perseus stamps a column's type
    spans = [word.span() for word in _WORD.finditer(text)] if len(text) < 150 else []
    return [
        (plain(text[start:end]), _joined(text[:start], text[end:]))
        for first, (start, _) in enumerate(spans)
        for _, end in spans[first : first + 12]
    ]


def _joined(before: str, after: str) -> str:
    parts = (part.strip(" _.,:;|-()[]") for part in (before, after))
    return re.sub("[()]", "", " ".join(filter(None, parts)))


def find_layout(titles: Sequence[str]) -> Layout:
    """The first layout, of the plugins' and then ours, that these titles have."""
    keys_of: dict[str, set[str]] = {}
    for title in titles:
        for words, rest in _runs(title):
            keys_of.setdefault(words, set()).add(plain(rest))
    words_as_written = set(re.split(r"[\W_]+", " ".join(titles)))
    for layout in (*plugin_layouts(Layout), *LAYOUTS):
        keys = [keys_of.get(plain(title), set()) for title in layout.identified_by]
        letters = {title for title in layout.identified_by if len(title) == 1}
        if keys and set.intersection(*keys) and letters <= words_as_written:
            return layout
    return GENERAL


def distinct_titles(titles: Sequence[str], above: Sequence[str]) -> list[str]:
    """A title that recurs gets the heading `above` it, or else its count, as pandas gives it."""
    bare = list(map(partial(_COLUMN_NUMBER.sub, ""), titles))
    recurring, seen, heading = _recurring(bare), Counter[str](), ""
    headed, counted = bare.copy(), bare.copy()
    for place, title in enumerate(bare):
        heading = cell_at(above, place) or heading  # merged cells leave all but the first empty
        if (name := plain(title)) in recurring:
            headed[place] = f"{heading} {title}"
            counted[place] = f"{title}.{seen[name]}".removesuffix(".0")
            seen[name] += 1
    return counted if _recurring(headed) else headed


def _recurring(titles: Sequence[str]) -> set[str]:
    counts = Counter(filter(None, map(plain, titles)))
    return set(counts - Counter(counts.keys()))


def p_value_titles(titles: Sequence[str]) -> list[Meaning]:
    return [m for m in read_titles(titles) if m.role in ("padj", "p")]
