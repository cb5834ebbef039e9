"""The report's first section: each study's findings, as lines that open to their genes."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ontosift.base.arrays import Floats
from ontosift.base.errors import named
from ontosift.reporting import wording
from ontosift.reporting.content import Block, Fold, Paragraph, Span, Tabulation, Words
from ontosift.reporting.findings import (
    Theme,
    by_shared_genes,
    group_rows,
    top_rows,
    unexplained_rows,
)
from ontosift.reporting.run import KEPT_STUDIES, LISTED_STUDIES, ReportedRun, StudyAnswer
from ontosift.reporting.sections.terms import term_name
from ontosift.reporting.wording import counted
from ontosift.results.columns import ResultRow

_FEW_GENES, _MOST_WARNINGS, _UNFOLDED_LINES, _UNEXPLAINED_LINES, _GENES_ON_A_LINE = 30, 10, 12, 5, 8
_BARS = "▁▂▃▄▅▆▇█"
_FULL_BAR = 30  # the fold enrichment that fills a bar, on a log scale
_BY_TERRITORY = (
    "Some genes catch more regions by chance, which these p-values ignore. "
    "A term that is no finding may owe its p-value to that alone."
)


class _Room(NamedTuple):
    """How much a page shows of one study."""

    lines: int
    genes: int  # of a line
    terms: int  # related to a line, or unexplained


def _room(run: ReportedRun) -> _Room:
    if run.is_small:
        return _Room(40, 500, 40)
    return _Room(12, 30, 4) if len(run.studies) <= KEPT_STUDIES else _Room(1, 10, 0)


def findings(run: ReportedRun) -> Iterator[Block]:
    texts = dict.fromkeys(text for job in run.jobs for text in job.warnings or ())
    warnings = [Paragraph([Span("Warning: ", "strong"), text], "warning") for text in texts]
    yield from warnings[:_MOST_WARNINGS]
    if rest := warnings[_MOST_WARNINGS:]:
        yield Fold(counted(len(rest), "more warning"), rest)
    if run.filtered_out > 0:
        lacking = counted(run.filtered_out, "significant row")
        yield Paragraph(f"The table was filtered: it lacks {lacking} of its run.", "help")
    if not run.studies:
        yield Paragraph("The results table has no rows.", "lead")
    elif run.is_small:
        for answer in run.answers():
            if len(run.studies) > 1:
                yield Paragraph(answer.name, "heading")
            yield from _answer(answer)
    else:
        yield from _overview(run)
    if first := next((each for each in run.answers(KEPT_STUDIES) if each.findings), None):
        yield Paragraph([Span("How to read this. ", "strong"), " ".join(_reading(first))], "help")
    if len(run.methods) > 1:
        note = f"These findings and the figures are those of {run.methods[0]}"
        yield Paragraph(f"{note}, the first of the run's {len(run.methods)} methods.", "note")


def _overview(run: ReportedRun) -> Iterator[Block]:
    cells: list[list[Words]] = []
    folds, found = [], 0
    labels = wording.distinct_labels(run.studies[:LISTED_STUDIES], 60)
    for answer, label in zip(run.answers(LISTED_STUDIES), labels, strict=True):
        best = "; ".join(theme.lead.label for theme in answer.themes[:3])
        name, count = Span(label, "strong", hint=answer.name), len(answer.findings)
        cells.append([name, best, "" if answer.size is None else f"{answer.size:,}", f"{count:,}"])
        folds.append(Fold(answer.name, list(_answer(answer))))
        found += bool(answer.findings)
    first = f"first {len(cells)} of " if len(cells) < len(run.studies) else ""
    some = f"{found or 'none'} {'has' if found < 2 else 'have'}"
    yield Paragraph(f"Of the {first}{len(run.studies):,} lists, {some} findings.", "lead")
    width = min(4, 0.4 + max(map(len, labels)) / 8)
    columns = [("List", width), ("Its best findings", 7), ("Genes", 0.8), ("Findings", 1)]
    yield Tabulation(columns, cells, numbers=2, folds=folds)


def _answer(answer: StudyAnswer) -> Iterator[Block]:
    if count := len(answer.findings):
        claim = " in this ranking." if answer.ranked else ""
        if answer.size is not None:
            verb = "explains" if count == 1 else "explain"
            claim = f" {verb} {answer.explained:,} of the {answer.size:,} genes that were tested."
        yield Paragraph([Span(counted(count, "finding"), "strong"), claim], "lead")
    else:
        cause, remedy = why_nothing(answer)
        yield Paragraph(cause, "lead")
        yield Paragraph([Span("What to try: ", "strong"), remedy])
    for number, (themes, shown) in enumerate(_fitting(answer.themes, _room(answer.run).lines)):
        title = wording.namespace_title(themes[0].lead.namespace)
        unfolded = _UNFOLDED_LINES // 3 if number else _UNFOLDED_LINES
        if shown:
            yield _lines(answer, title, shown[:unfolded])
        if later := shown[unfolded:]:
            yield Fold(Span(_more(later, title), "muted"), [_lines(answer, title, later)])
        if beyond := themes[len(shown) :]:
            yield Paragraph(f"and {_more(beyond, title)}", "note")
    yield from _unexplained(answer)
    uncertain = (row for row in top_rows(answer.rows) if not row.significant)
    if answer.run.is_small and (possible := [row for row in uncertain if row.signal]):
        yield _folded_terms(answer, "uncertain term", possible)


def _fitting(themes: Iterable[Theme], most: int) -> Iterator[tuple[list[Theme], list[Theme]]]:
    """Each namespace's themes, and those that fit: `most` of the first, a third of a later one."""
    for number, (_, group) in enumerate(groupby(themes, lambda theme: theme.lead.namespace)):
        own = list(group)
        yield own, own[: most // 3 if number else most]


def _more(themes: Sequence[Theme], title: str) -> str:
    count = sum(len(theme.findings) for theme in themes)
    return f"{counted(count, 'more finding')} in {title.lower()}"


def _unexplained(answer: StudyAnswer) -> Iterator[Block]:
    """Near-duplicates are grouped as findings are, so that the few lines differ."""
    rows = unexplained_rows(answer.rows)
    if rows and answer.record and answer.record.regions:
        yield Paragraph(_BY_TERRITORY, "help")
    if not (rows and (most := min(_room(answer.run).terms, _UNEXPLAINED_LINES))):
        return
    groups = group_rows(answer.rows, "namespace").values()
    themes = (theme for group in groups for theme in by_shared_genes(unexplained_rows(group)))
    shown = [theme for _, fitting in _fitting(themes, most) for theme in fitting]
    yield _lines(answer, "Unexplained terms", shown)
    leads = [theme.lead for theme in shown]
    if rest := [row for row in rows if row not in leads]:
        yield _folded_terms(answer, "more unexplained term", rest)


def _tabulation(
    answer: StudyAnswer, title: str, rows: Sequence[ResultRow], names: Iterable[Words]
) -> Tabulation:
    has_folds = not answer.effect and rows[0].fold_enrichment is not None
    amount = "Enrichment" if has_folds else wording.capitalised(answer.effect)
    columns = [(title, 5.5), ("Genes", 1.4), (amount, max(1.5, len(amount) / 18))]
    cells = []
    for name, row in zip(names, rows, strict=True):
        genes, amount, certainty = wording.number_cells(row, answer.effect)
        bar = min(math.log(max(1, row.fold_enrichment or 1), _FULL_BAR), 1)
        cells.append([name, genes, Span(amount, bar=bar if has_folds else None), certainty])
    return Tabulation([*columns, (wording.certainty_title(rows[0]), 1.1)], cells, numbers=3)


def _lines(answer: StudyAnswer, title: str, themes: Sequence[Theme]) -> Tabulation:
    names, folds = [], []
    for theme in themes:
        lead = theme.lead
        # A click on the line opens it, so the link to the term's page is inside.
        name = [term_name(lead, linked=False)]
        if lead.unexplained:
            name += [" ", Span(lead.namespace, "muted")]
        # Alternatives and other findings are named; the terms that it explains are too many.
        if others := theme.related if lead.probability else theme.findings[1:]:
            word = "or" if lead.probability else "with"
            name.append(Span(f"{word} {wording.some_terms(others, 2)}", "aside"))
        if genes := [gene.label for gene in answer.genes_of(lead)]:
            name.append(Span(wording.first_of(genes, _GENES_ON_A_LINE), "aside"))
        names.append(name)
        inside, on_paper = list(_inside(answer, theme)), lead.significant and answer.run.is_small
        folds.append(Fold(answer.titled(lead.label), inside, on_paper=on_paper))
    leads = [theme.lead for theme in themes]
    return _tabulation(answer, title, leads, names)._replace(folds=folds)


def _inside(answer: StudyAnswer, theme: Theme) -> Iterator[Block]:
    lead, room = theme.lead, _room(answer.run)
    genes = answer.genes_of(lead)
    noun = "leading gene" if answer.ranked else "gene"
    about = f" · {counted(len(genes), noun)}" if genes else ""
    if any(gene.change is not None for gene in genes):
        about += ", with log2 fold changes"
    yield Paragraph([Span(lead.term, url=wording.term_url(lead.term)), about], "note")
    words: list[Words] = []
    for _, id_, change, label in genes[: room.genes]:
        text = label if change is None else f"{label}\xa0{wording.signed(change)}"
        words += [Span(text, hint="" if id_ in label else id_, change=change), ", "]
    if left_out := len(genes[room.genes :]):
        words += [f"and {left_out:,} more", ""]
    yield Paragraph(words[:-1], "genes")
    if room.terms and len(places := answer.term_places(lead)):
        yield Paragraph(f"{_sparkline(places)} Its genes, {answer.ranking_order}", "note")
    if theme.related and room.terms:
        yield _folded_terms(answer, "related term", theme.related)


def _sparkline(places: Floats) -> str:
    """As text: a page may have hundreds of these, and a figure for each would be slow."""
    counts = np.histogram(places, 25, (0, 1))[0]
    tallest = max(counts.max(), 3 * counts.mean())  # so that an even spread looks low
    return "".join(_BARS[round((len(_BARS) - 1) * count / tallest)] for count in counts)


def _folded_terms(answer: StudyAnswer, noun: str, rows: Sequence[ResultRow]) -> Fold:
    shown = rows[: _room(answer.run).terms]
    names = ([term_name(row), " ", Span(row.namespace, "muted")] for row in shown)
    blocks: list[Block] = [_tabulation(answer, "Term", shown, names)]
    if rest := len(rows) - len(shown):
        blocks.append(Paragraph(f"The results file has the other {rest:,}.", "note"))
    examples = Span(wording.first_of([row.label for row in rows], 3, "; "), "muted")
    title: Words = [f"{counted(len(rows), noun)}: ", examples]
    return Fold(title, blocks, open=len(rows) <= 6, on_paper=False)


def every_finding(run: ReportedRun) -> Iterator[Block]:
    """A PDF has no table to search, so it names the findings of a study that had no room."""
    for number, answer in enumerate(run.answers()):
        with_lines = sum(len(shown) for _, shown in _fitting(answer.themes, _room(run).lines))
        if len(answer.findings) > (with_lines if number < LISTED_STUDIES else 0):
            yield Paragraph(answer.name, "heading")
            lines = []
            for row in answer.findings:
                numbers = ", ".join(filter(None, wording.number_cells(row, answer.effect)))
                lines.append(f"{row.label} ({row.namespace}, {numbers})")
            for start in range(0, len(lines), 30):
                yield Paragraph("; ".join(lines[start : start + 30]), "note")


def why_nothing(answer: StudyAnswer) -> tuple[str, str]:
    """The likeliest cause that a study has no finding, and what to try."""
    ids = answer.record.genes["ids"] if answer.record else 0
    remedy = f"a longer list, or a score for every gene with {named('scores')}."
    if of_table := any(job.table for job in answer.run.jobs):
        ranking = f"{named('statistic', 'ks')}, which tests the ranking of all its genes"
        remedy = f"{ranking}, for hints only; or more samples."
    if any(each.significant for each in answer.recorded.values()):
        return "Its findings were filtered out of the table.", "the table as enrich wrote it."
    if called := sum(bool(row.unexplained) for row in answer.rows):
        cause = f"The test calls {counted(called, 'term')}, but none has evidence enough."
        remedy = f"{wording.explain_command()} on one of them, which says why."
    elif answer.vetoed:
        cause = f"The test calls {counted(answer.vetoed, 'term')}, but the samples confirm none"
        cause += ": those genes may merely move together."
        remedy = f"{named('block')}, if the samples come in pairs or batches; or more samples."
    elif answer.ranked:
        cause = "No term's genes gather at the end of this ranking."
        remedy = "check that the scores rank the genes as you mean."
    elif answer.size is None:
        cause = "The table has no significant row."
    elif not ids:
        cause = "No gene of the table passes the cutoffs." if of_table else "The list has no gene."
    elif ids > 2 * answer.size:
        cause = f"Only {answer.size:,} of its {ids:,} ids could be tested."
        remedy = f"see under Input what became of the others; {named('id_map')} may match them."
    elif answer.size < _FEW_GENES:
        cause = f"With {counted(answer.size, 'gene')} to test, a term can hardly stand out."
    else:
        cause = f"No term holds more of these {answer.size:,} genes than chance would give it."
        remedy = f"other gene sets, such as pathways; or {remedy}"
    return f"No finding. {cause}", remedy


def _reading(answer: StudyAnswer) -> Iterator[str]:
    """How to read the findings, in sentences."""
    row = answer.themes[0].lead
    if row.study_size and row.fold_enrichment is not None and not answer.effect:
        where = "the list" if len(answer.run.studies) == 1 else answer.name
        among = "among the ranking's leading genes" if answer.ranked else f"in {where}"
        expected = row.term_size * row.study_size / row.background_size
        fold = wording.times(row.fold_enrichment)
        yield f"Of the {row.term_size:,} background genes in “{row.label}”, {row.hits:,} are"
        yield f"{among}. Chance would put {expected:.1f} there, so the enrichment is {fold}."
    if not row.signal:
        yield "A finding on the same genes as a better one is among its related terms."
    if row.probability is not None:
        yield "The probability is that the term, or one of its related terms, is at work."
    else:
        yield "The smaller the adjusted p-value, the harder it is to put the term down to chance."
    if row.unexplained is not None:
        yield (
            "It is that of the term alone, so it does not decide the order. Other terms pass the "
            "test too. One is related to a finding that holds half of its genes or more, and "
            "unexplained if none does."
        )
    if answer.ranked and row.sample_p_adjusted is None:
        yield (
            "Whether a finding is an effect, or only genes that move together, cannot be known "
            f"without the samples, which {named('matrix')} takes."
        )
