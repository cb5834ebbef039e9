"""How the input was read, what became of its ids and regions, and the bias in its genes."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ontosift.base.arrays import Floats
from ontosift.files.figures import PALETTE
from ontosift.reporting.content import Block, Fold, Paragraph, Plot, Span, Words
from ontosift.reporting.drawing import FAINT, framed
from ontosift.reporting.run import LISTED_STUDIES, ReportedRun, StudyAnswer
from ontosift.reporting.wording import counted, file_name, shortened

_FATES = {
    "merged": "repeated under another name",
    "unannotated": "without an annotation",
    "outside_background": "not in the background",
    "ambiguous": "ambiguous",
    "spreadsheet_damage": "damaged by a spreadsheet",
    "unknown": "not recognised",
}
_STUDIES_IN_BIAS_PLOT, _DISTANCE_PLOTS, _TOP_OF_RANKING = 6, 12, 0.1


def fates(run: ReportedRun) -> Iterator[Block]:
    record = run.record
    if record is None:
        yield Paragraph("The counts are in the run record, which this report was made without.")
        return
    notes = dict.fromkeys(note for job in run.jobs for note in job.notes)
    yield from map(Paragraph, list(notes)[:LISTED_STUDIES])
    studies = [run.described[name] for name in run.studies[:LISTED_STUDIES]]
    for study in (each for each in studies if each.genes["ids"]):
        counts = f": {study.genes['used']:,} of {counted(study.genes['ids'], 'id')} tested"
        yield _ids([Span(study.name, "strong"), counts], study.genes, study.examples, run.is_small)
    users = {study.background: study.name for study in reversed(studies)}
    for number, first in sorted(users.items()):
        background = record.backgrounds[number]
        name = Span(f"Background of {first}" if len(users) > 1 else "Background", "strong")
        source = f"from {counted(background.ids, 'id')}" if background.ids else "of the annotation"
        title: Words = [name, f": {counted(background.genes, 'gene')} {source}"]
        yield _ids(title, background.status, background.examples, run.is_small)
    if plots := list(_bias_plots(list(run.answers(_STUDIES_IN_BIAS_PLOT)))):
        yield Paragraph("The bias that was removed", "heading")
        yield from plots


def _ids(
    title: Words, counts: Mapping[str, int], examples: Mapping[str, list[str]], in_full: bool
) -> Block:
    lines, rejected = [], []
    for fate, meaning in _FATES.items():
        if count := counts.get(fate):
            ids = examples.get(fate, [])[: None if in_full else 10]
            more = f" and {count - len(ids):,} more" if len(ids) < count else ""
            rejected.append(f"{count:,} {meaning}")
            lines.append(Paragraph([f"{rejected[-1]}: ", Span(", ".join(ids) + more, "muted")]))
    if not lines:
        return Paragraph(title)
    return Fold([title, " ", Span(f"({'; '.join(rejected)})", "muted")], lines, on_paper=in_full)


def _bias_plots(answers: Sequence[StudyAnswer]) -> Iterator[Plot]:
    shares: dict[str, dict[str, Floats]] = {}
    for answer in answers:
        for covariate, values in answer.details.covariates.items() if answer.details else ():
            if (own := _chosen_by_tenth(answer, values)) is not None:
                shares.setdefault(covariate, {})[answer.name] = own
    for covariate, by_study in shares.items():
        figure, axes = framed(290, 142, left=48, foot=44 + 13 * len(by_study))
        lines = []
        for values, colour in zip(by_study.values(), PALETTE, strict=False):
            axes.axhline(values.mean(), color=colour, linewidth=0.6, linestyle="--")
            lines += axes.plot(range(1, 11), values, color=colour, marker="o", markersize=4)
        measure = "% in the top tenth" if answers[0].ranked else "% of genes in the list"
        axes.set(xticks=range(1, 11), ylim=(0, None), ylabel=measure)
        axes.set_xlabel(f"{shortened(covariate, 30)}, in tenths from low to high")
        figure.legend(lines, [shortened(name, 55) for name in by_study], loc="lower left")
        caption = (
            f"Where a line is not level, {covariate} sways which genes are chosen. The correction "
            f"judges each term against genes of like {covariate}, not against the dashed average."
        )
        yield Plot(f"bias-{file_name(covariate)}", "", caption, figure)


def _chosen_by_tenth(answer: StudyAnswer, values: Floats) -> Floats | None:
    """The percentage of genes that were chosen, in each tenth of the covariate."""
    details = answer.details
    assert details
    if answer.ranked and details.signed is not None:
        chosen = details.signed > np.nanquantile(details.signed, 1 - _TOP_OF_RANKING)
    else:
        chosen = np.isin(np.arange(len(values)), details.genes)
    known = np.flatnonzero(~np.isnan(values))
    if len(known) < 100 or not chosen.any():
        return None
    tenths = np.array_split(chosen[known[values[known].argsort(kind="stable")]], 10)
    return np.array([100 * each.mean() for each in tenths])


def distances(run: ReportedRun) -> Iterator[Plot]:
    """Those of regions from the starts of genes, beside those that chance gives."""
    drawn = [(s.name, s.regions) for s in run.described.values() if s.regions and s.regions.regions]
    for number, (name, counts) in enumerate(drawn[:_DISTANCE_PLOTS], 1):
        figure, axes = framed(340, 130, left=48, top=22, foot=40)
        found, expected = 100 * np.array(list(counts.kilobases.values())).T
        places = np.arange(len(found))
        chance = "The background regions" if counts.background_regions else "Random places"
        axes.bar(places - 0.2, found, 0.4, color=PALETTE[0], label="These regions")
        axes.bar(places + 0.2, expected, 0.4, color=FAINT, label=chance)
        axes.set_xticks(places, list(counts.kilobases))
        axes.set(xlabel="Distance to the nearest gene's start, in kb", ylabel="% of regions")
        figure.legend(loc="upper center", ncols=2)
        caption = (
            f"{counts.assigned:,} of the {counts.regions:,} regions went to a gene. If the bars "
            "are alike though you expect promoters, the regions and the genes may be of "
            "different assemblies."
        )
        yield Plot(f"distances-{number}", name, caption, figure)
