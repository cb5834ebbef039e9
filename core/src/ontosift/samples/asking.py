"""The engine's step that asks the samples which terms differ between their groups."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace as replace_entry

from ontosift.base.arrays import Ints, read_only
from ontosift.base.errors import DataError, UsageError, listed, named
from ontosift.index.matching import GeneMatcher
from ontosift.results.record import ComparisonRecord
from ontosift.samples.design import Contrast, Sheet, read_contrast
from ontosift.samples.matrix import TermScorer
from ontosift.samples.reading import describe, match_genes, read_matrix
from ontosift.scoring.corrections import corrected
from ontosift.scoring.settings import Settings
from ontosift.scoring.study import Samples
from ontosift.scoring.universe import Universe
from ontosift.studies.background import Background
from ontosift.studies.gene_lists import SIGNS, GivenStudy, ListGroup, Reading
from ontosift.studies.options import StudyInputs

_SUREST_SHARE, _SUREST_AT_LEAST = 0.05, 50


class Experiment(NamedTuple):
    """The contrasts of a run, by their studies' `contrast`."""

    contrasts: list[Contrast]
    genes: Ints  # for each id of the matrix, its number in the index, or -1
    gene_count: int  # of the index


def read_experiment(
    inputs: StudyInputs, reading: Reading, matcher: GeneMatcher
) -> tuple[Experiment, Reading]:
    """The samples, and the same studies, each with the number of its contrast."""
    firsts: dict[int, tuple[int, str]] = {}

    def numbered(study: GivenStudy) -> GivenStudy:
        if not (study.measured and study.direction):
            raise UsageError(
                f"samples can confirm only up or down, and {study.name} is neither; give signed "
                f"values, without {named('pool_directions')} or {named('score_order')}"
            )
        first = len(firsts), study.name.removesuffix(f".{study.direction}")
        # The two directions of a contrast share their ids.
        return study._replace(contrast=firsts.setdefault(id(study.measured.ids), first)[0])

    groups = [ListGroup(list(map(numbered, g.lists)), g.background) for g in reading.groups]
    if len(firsts) != len(inputs.compare):
        raise UsageError(
            f"give {named('compare')} once for each contrast, in their order: "
            + listed((name for _, name in firsts.values()), 6)
        )
    matrix = read_matrix(inputs.matrix, matcher)
    genes, sheet = match_genes(matrix, matcher).genes, Sheet(inputs, matrix)
    contrasts = [read_contrast(each, inputs, matrix, sheet) for each in inputs.compare]
    notes = [*reading.notes, describe(matrix)]
    for (_, name), contrast in zip(firsts.values(), contrasts, strict=True):
        notes.append(f"  For {name}: {contrast.record.words}.")
    experiment = Experiment(contrasts, genes, len(matcher.index.genes))
    return experiment, reading._replace(groups=groups, notes=notes)


class Verdict:
    """What one contrast's samples say, on the genes of one background."""

    def __init__(
        self, experiment: Experiment, study: GivenStudy, background: Background, settings: Settings
    ) -> None:
        matrix, self._design, record = experiment.contrasts[study.contrast]
        self._settings, mask = settings, background.mask
        genes = np.where(mask.take(experiment.genes), experiment.genes, -1)
        # Ids that the index lacks may have joined the background, and are in no term.
        known = mask[: experiment.gene_count].sum()
        if 2 * (held := len(np.unique(genes[genes >= 0]))) < known:
            raise DataError(
                f"the matrix has only {held:,} of the {known:,} genes that were tested; "
                "give the matrix of all genes",
                place=matrix.source,
            )
        self._scorer = TermScorer(matrix, genes, len(mask))
        logs = np.vstack([block for _, block in matrix.logs()])
        logs = logs - self._scorer.levels(logs)[:, None]
        self._logs = np.column_stack([logs, np.full(len(logs), np.nan)])  # for the column -1
        agreement = self._agreement(study, background.matcher)
        if agreement < 0.5:
            first, second = record.groups
            raise DataError(
                f"the samples run against {study.name}: {1 - agreement:.0%} of its surest genes "
                f"go the other way; is it {named('compare', f'{record.column}={second},{first}')}?"
            )
        self.record: ComparisonRecord = replace_entry(record, genes=held, agreement=agreement)
        self.samples: dict[Universe, Mapping[str, Samples]] = {}

    def _agreement(self, study: GivenStudy, matcher: GeneMatcher) -> float:
        """The share of the study's most changed genes that go the same way in the samples."""
        assert study.measured
        genes = matcher.match(study.measured.ids).genes
        columns = np.where(genes < 0, -1, self._scorer.column_of.take(genes))
        changes = (np.linalg.pinv(self._design)[0] @ self._logs).take(columns)
        signed = study.measured.signed * SIGNS[study.direction]
        both = np.flatnonzero(np.isfinite(changes) & (np.abs(signed) > 0))
        count = max(_SUREST_AT_LEAST, round(_SUREST_SHARE * len(both)))
        surest = both[np.argsort(-np.abs(signed[both]), kind="stable")[:count]]
        agrees = (signed[surest] > 0) == (changes[surest] > 0)
        return round(float(agrees.mean()), 3) if len(surest) else 1.0

    def test(self, universe: Universe, with_matrix: bool) -> None:
        """Add the universe's terms to `samples`, by the study's direction."""
        from ontosift.samples.moderated import moderated_t, two_sided_log_p  # it needs scipy

        members = self._scorer.measured(universe.term_genes, universe.index_genes)
        scores, sizes = self._scorer.scores(members), members.sizes()
        # A term with every gene has the score 0 in each sample, but for rounding.
        tested = np.flatnonzero(np.ptp(scores, axis=0) > 1e-9)
        difference, log_p = np.full(len(sizes), np.nan), np.zeros(len(sizes))
        if len(tested):
            covariate = np.log(sizes[tested])
            difference[tested], t, df = moderated_t(scores[:, tested], self._design, covariate)
            log_p[tested] = two_sided_log_p(t, df)
        columns = self._scorer.column_of.take(universe.index_genes)
        matrix = read_only(self._logs.T.take(columns, axis=0)) if with_matrix else None
        p_adjusted = corrected(log_p, self._settings.correction_of_samples).p_adjusted
        changes = np.where(p_adjusted <= self._settings.alpha, difference, 0)
        shared = self._design, scores.T, difference, np.exp(log_p), p_adjusted
        names = tuple(self.record.names)
        self.samples[universe] = {
            way: Samples(names, matrix, *map(read_only, (*shared, sign * changes > 0)))
            for way, sign in SIGNS.items()
        }
