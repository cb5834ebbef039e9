"""What became of the user's ids."""

from collections.abc import Iterator

from ontosift.base.limits import LISTS_IN_DETAIL
from ontosift.reporting.analysis import Analysis
from ontosift.reporting.content import Bar, Block, Column, Grid, Paragraph, Section, Span, Words
from ontosift.results.record import RunRecord, StudyRecord
from ontosift.studies.background import describe_counts

_FATES = {
    "used": "tested",
    "merged": "a second name for a gene of the list",
    "unannotated": "without an annotation",
    "outside_background": "not in the background",
    "ambiguous": "could mean several genes",
    "spreadsheet_damage": "turned into a date or number by a spreadsheet",
    "unknown": "not recognised",
}


def input_section(analysis: Analysis) -> Section:
    blocks: list[Block] = [Paragraph("The counts are in the run record, which this report lacks.")]
    if analysis.record:
        blocks = list(_blocks(analysis.record, analysis.ranked))
    return Section("input", "Input", "What became of the input genes", blocks)


def _blocks(record: RunRecord, ranked: bool) -> Iterator[Block]:
    studies = record.studies[:LISTS_IN_DETAIL]
    fates = [each for each in _FATES if each == "used" or any(s.genes.get(each) for s in studies)]
    if ranked:
        yield Paragraph("Genes were ranked by their scores.")
    elif len(studies) == 1:
        columns = [Column("Ids", numeric=True), Column("", 0.3), Column("Fate", 8)]
        yield Grid(columns, [_fate(studies[0], fate) for fate in fates])
    else:
        titles = ["Ids", *(_FATES[fate].capitalize() for fate in fates)]
        cells = [
            [s.name, *(f"{s.genes.get(each, 0):,}" for each in ["ids", *fates])] for s in studies
        ]
        yield Grid([Column("List", 2), *(Column(title, numeric=True) for title in titles)], cells)
    for background in record.backgrounds[:1]:
        if background.status:
            counts = describe_counts(background.status, background.matched_by, background.examples)
            yield Paragraph(f"{'Scored genes' if ranked else 'Background'}: {counts}.", "note")


def _fate(study: StudyRecord, fate: str) -> list[Words]:
    count, examples = study.genes[fate], study.examples.get(fate, [])
    shown = Span("such as " * (0 < len(examples) < count) + ", ".join(examples), "muted")
    return [f"{count:,}", Bar(count / (study.genes["ids"] or 1)), [_FATES[fate], " ", shown]]
