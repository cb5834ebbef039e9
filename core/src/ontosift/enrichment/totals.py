"""Adding up a run: its names, its counts and its warnings."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence

from ontosift.base.errors import DataError, named
from ontosift.index.model import Index
from ontosift.index.species import check_known
from ontosift.results.outcome import Outcome
from ontosift.results.record import BackgroundRecord, StudyRecord
from ontosift.studies.background import describe_counts
from ontosift.studies.gene_lists import GivenStudy, Reading

log = logging.getLogger("ontosift")

_WARNINGS_SHOWN = 10
_FEW_GENES = 100  # with fewer, a table may lack findings only because of its cutoff
_FAIR_AGREEMENT = 0.9  # of a table's surest genes with the samples that it was made from


class Totals:
    """What all lists of a run come to, and what the user is told of it."""

    def __init__(self, index: Index) -> None:
        self.counts: Counter[str] = Counter()
        self.matched_by: Counter[str] = Counter()
        self._index = index
        self._names: set[str] = set()
        self._first_ids: Sequence[str] = ()
        self._examples: dict[str, list[str]] = {}
        self._warnings: list[str] = []  # the first ones
        self._warning_count = 0
        self._allowed_for: dict[str, dict[str, None]] = {}  # each method's covariates

    def admit(self, gene_list: GivenStudy) -> GivenStudy:
        """The list under a name that fits a table's cell, if no earlier list has it."""
        name = " ".join(gene_list.name.encode(errors="replace").decode().split())
        if not name or name in self._names:
            problem = f"two lists are named {name!r}" if name else "a list has no name"
            raise DataError(f"{problem}; give each list a name of its own")
        self._names.add(name)
        self._first_ids = self._first_ids or gene_list.ids[:3]
        return gene_list if name == gene_list.name else gene_list._replace(name=name)

    def add(self, study: StudyRecord, warnings: Sequence[str]) -> None:
        self.counts.update(study.genes)
        self.counts["studies"] += 1
        self.counts["significant"] += sum(answer.significant for answer in study.results)
        for answer in study.results:
            if answer.covariates:
                names = self._allowed_for.setdefault(answer.method, {})
                names.update(dict.fromkeys(answer.covariates))
        self.matched_by.update(study.matched_by)
        self._examples = study.examples | self._examples
        self.warn(warnings)

    def warn(self, warnings: Sequence[str]) -> None:
        warnings = [each for each in warnings if each not in self._warnings]
        for warning in warnings[: max(0, _WARNINGS_SHOWN - self._warning_count)]:
            log.warning(warning)
            self._warnings.append(warning)
        self._warning_count += len(warnings)

    @property
    def _subject(self) -> str:
        return "the study" if self.counts["studies"] == 1 else "the lists"

    def check_known(self, reading: Reading) -> None:
        counts = self.counts
        known = counts["ids"] - counts["unknown"] - counts["spreadsheet_damage"]
        # A table's few chosen genes may all be unknown, when its tested genes have been checked.
        if not reading.table or reading.table.background != "tested genes":
            check_known(self._index, self._subject, known, counts["ids"], self._first_ids)

    def conclude(self, reading: Reading, backgrounds: Sequence[BackgroundRecord]) -> list[str]:
        """Tell the totals, and return the run's warnings."""
        counts = self.counts
        self.check_known(reading)
        if self._warning_count > _WARNINGS_SHOWN:
            more = self._warning_count - _WARNINGS_SHOWN
            self._warnings.append(f"{more:,} more warnings are not shown.")
            log.warning(self._warnings[-1])
        for note in reading.notes:
            log.info(note)
        for method, names in self._allowed_for.items():
            off = named("covariates", "none")
            log.info(
                f"{method} allowed for each gene's {' and '.join(names)}; {off} turns that off."
            )
        given = [each for each in backgrounds if each.status]
        for each in given[:1]:
            which = "the background" if len(backgrounds) == 1 else "the first background"
            told = describe_counts(each.status, each.matched_by, each.examples)
            log.info(f"Genes of {which}: {told}.")
        if counts["ids"]:
            told = describe_counts(counts, self.matched_by, self._examples)
            log.info(f"Genes of {self._subject}: {told}.")
        if len(given) < len(backgrounds) and (rnas := (~self._index.usual_background()).sum()):
            log.info(f"The background leaves out {rnas:,} RNAs, since the genes include few.")
        log.info(f"Significant rows: {counts['significant']:,}.")
        return self._warnings


def warnings_of(outcome: Outcome) -> Iterator[str]:
    gene_list, ranked_terms = outcome.gene_list, [answer.rows for answer in outcome.answers]
    remedy = ""
    if gene_list.can_be_ranked:
        remedy = f"; for hints without a cutoff, {named('statistic', 'ks')} ranks all genes"
    size = outcome.genes.counts()["used"]
    if not any(ranked_terms) or (remedy and not size):
        lacking = (
            "passes the cutoffs" if gene_list.measured and not gene_list.ids else "can be tested"
        )
        yield f"{outcome.name} has no gene that {lacking}{remedy}."
    elif remedy and size < _FEW_GENES and not any(r.significant.any() for r in ranked_terms if r):
        genes = "gene" if size == 1 else "genes"
        yield f"{outcome.name} has only {size} significant {genes}, and no finding{remedy}."
    yield from outcome.bias_warnings()
    if (compared := outcome.comparison) and compared.agreement < _FAIR_AGREEMENT:
        yield (
            f"Only {compared.agreement:.0%} of the surest genes go the same way in "
            f"{compared.words}; check that {named('compare')} names the table's contrast."
        )
    for name in outcome.values.unused:
        yield f"Not allowed for: {name}, which is known for few genes besides the study's own."
    for answer in outcome.answers:
        for warning in answer.scores.warnings:
            yield f"{outcome.name}, {answer.method}, {answer.study.universe.namespace}: {warning}"
