"""The report's first section: what was found in each study, or why nothing was."""

from collections.abc import Iterator

from ontosift.base.errors import named
from ontosift.reporting import wording
from ontosift.reporting.content import Block, Fold, Paragraph, Span, Tabulation, Words
from ontosift.reporting.run import KEPT_STUDIES, LISTED_STUDIES, ReportedRun, StudyAnswer
from ontosift.reporting.sections.terms import term_tabulation
from ontosift.reporting.sections.themes import Room, ThemeBlocks
from ontosift.reporting.wording import counted

_FEW_GENES = 30
_MOST_WARNINGS = 10
_BY_TERRITORY = (
    "Some genes catch more regions by chance, which these p-values ignore. "
    "A term that is no finding may owe its p-value to that alone."
)
_FILTERED_OUT = "Its findings were filtered out of the table."


def _room(run: ReportedRun) -> Room:
    if run.is_small:
        return Room(themes=40, genes=500, related=40, unexplained=5, in_full=True)
    if len(run.studies) <= KEPT_STUDIES:
        return Room(themes=12, genes=30, related=5, unexplained=3)
    return Room(themes=1, genes=10, related=0, unexplained=0)


def findings(run: ReportedRun) -> Iterator[Block]:
    yield from _warnings(run)
    if not run.studies:
        yield Paragraph("The results table has no rows.", "lead")
    elif run.is_small:
        for answer in run.answers():
            yield from [Paragraph(answer.name, "heading")] * (len(run.studies) > 1)
            yield from _answer(answer)
    else:
        yield from _overview(run)
    if first := next((each for each in run.answers(KEPT_STUDIES) if each.findings), None):
        yield Paragraph([Span("How to read this. ", "strong"), " ".join(_reading(first))], "help")
    if len(run.methods) > 1:
        note = f"These findings and the figures are those of {run.methods[0]}"
        yield Paragraph(f"{note}, the first of the run's {len(run.methods)} methods.", "note")


def _warnings(run: ReportedRun) -> Iterator[Block]:
    jobs = run.record.jobs if run.record else []
    warnings = list(dict.fromkeys(text for job in jobs for text in job.warnings or ()))
    paragraphs = [Paragraph([Span("Warning: ", "strong"), text], "warning") for text in warnings]
    yield from paragraphs[:_MOST_WARNINGS]
    if rest := paragraphs[_MOST_WARNINGS:]:
        yield Fold(counted(len(rest), "more warning"), rest)
    if run.filtered_out > 0:
        lacking = counted(run.filtered_out, "significant row")
        yield Paragraph(f"The table was filtered: it lacks {lacking} of its run.", "help")


def _overview(run: ReportedRun) -> Iterator[Block]:
    cells: list[list[Words]] = []
    folds, found = [], 0
    labels = wording.distinct_labels(run.studies[:LISTED_STUDIES], 60)
    for answer, label in zip(run.answers(LISTED_STUDIES), labels, strict=True):
        best = "; ".join(theme.lead.label for theme in answer.themes[:3])
        lack = Span(_FILTERED_OUT if answer.filtered_out else "No finding.", "muted")
        size = "" if answer.ranked else f"{answer.size:,}"
        name = Span(label, "strong", hint=answer.name)
        cells.append([name, best or lack, size, f"{len(answer.findings):,}"])
        folds.append(Fold(answer.name, list(_answer(answer))))
        found += bool(answer.findings)
    whole = f"first {len(cells)} of " * (len(cells) < len(run.studies)) + f"{len(run.studies):,}"
    verb = "has" if found < 2 else "have"
    yield Paragraph(f"Of the {whole} lists, {found or 'none'} {verb} findings.", "lead")
    width = min(4, 0.4 + max(map(len, labels)) / 8)
    columns = [("List", width), ("Its best findings", 7), ("Genes", 0.8), ("Findings", 1)]
    yield Tabulation(columns, cells, numbers=2, folds=folds)


def _answer(answer: StudyAnswer) -> Iterator[Block]:
    room = _room(answer.run)
    if answer.findings:
        yield Paragraph(_verdict(answer), "lead")
    elif answer.filtered_out:
        yield Paragraph(_FILTERED_OUT, "lead")
    else:
        cause, remedy = _why_nothing(answer)
        yield Paragraph([Span("No finding.", "strong"), f" {cause}"], "lead")
        yield Paragraph([Span("What to try: ", "strong"), remedy])
        rows = [] if answer.vetoed else answer.rows
        closest = sorted((row for row in rows if row.hits != 0), key=lambda row: row.log10_p)
        if room.in_full and closest and not any(row.signal or row.unexplained for row in closest):
            title = "The closest terms, which are no evidence of enrichment"
            yield term_tabulation(title, closest[:5], answer.effect)
    if answer.record and answer.record.regions and any(row.unexplained for row in answer.rows):
        yield Paragraph(_BY_TERRITORY, "help")
    yield from ThemeBlocks(answer, room).blocks()


def _verdict(answer: StudyAnswer) -> Words:
    count = len(answer.findings)
    words: list[Words] = [Span(counted(count, "finding"), "strong")]
    if answer.ranked:
        words.append(f" {'stands' if count == 1 else 'stand'} out in this ranking.")
    else:
        size = "at least " * (not answer.record) + f"{answer.size:,}"
        verb = "explains" if count == 1 else "explain"
        words.append(f" {verb} {len(answer.explained):,} of the {size} genes that were tested.")
    if answer.filtered_out:
        words.append(f" Another {answer.filtered_out:,} were filtered out of the table.")
    return words


def lack_of_findings(answer: StudyAnswer) -> str:
    if answer.filtered_out:
        return _FILTERED_OUT
    return "No finding. {} What to try: {}".format(*_why_nothing(answer))


def _why_nothing(answer: StudyAnswer) -> tuple[str, str]:
    """The likeliest cause, and what to try."""
    record = answer.run.record
    ids = answer.record.genes["ids"] if answer.record else answer.size
    if called := sum(bool(row.unexplained) for row in answer.rows):
        return (
            f"The test calls {counted(called, 'term')}, but none has evidence enough.",
            f"{wording.explain_command()} on one of them, which says why.",
        )
    if vetoed := answer.vetoed:
        return (
            f"The test calls {counted(vetoed, 'term')}, but the samples confirm none: those genes "
            "may merely move together.",
            f"{named('block')}, if the samples come in pairs or batches; or more samples.",
        )
    if answer.ranked:
        return (
            "No term's genes gather at the end of this ranking.",
            "check that the scores rank the genes as you mean.",
        )
    if ids > 2 * answer.size:
        return (
            f"Only {answer.size:,} of its {ids:,} ids could be tested.",
            f"see under Input what became of the others, and give {named('id_map')} if need be.",
        )
    more_genes = f"a longer list, or a score for every gene with {named('scores')}."
    if record and any(job.table for job in record.jobs):
        ranking = f"{named('statistic', 'ks')}, which tests the ranking of all its genes"
        more_genes = f"{ranking}, for hints only; or more samples."
        if not ids:
            return "No gene of the table passed its cutoffs here.", more_genes
    if not answer.size:
        return "The list has no gene to test.", more_genes
    if answer.size < _FEW_GENES:
        genes = f"{counted(answer.size, 'gene')} {'is' if answer.size == 1 else 'are'} few"
        cause = f"{genes}: a term would have to hold many of them to stand out from chance."
        return cause, more_genes
    if any(2 * (row.study_size or 0) > row.background_size for row in answer.rows):
        return (
            "The list is more than half of its background, so little can stand out.",
            f"a stricter list, or all measured genes as {named('background')}.",
        )
    return (
        f"No term holds more of these {answer.size:,} genes than chance would give it. "
        "They may share no annotated function.",
        f"other gene sets, such as pathways; or {more_genes}",
    )


def _reading(answer: StudyAnswer) -> Iterator[str]:
    """How to read the findings, in sentences."""
    row = answer.themes[0].lead
    if row.study_size and row.fold_enrichment is not None and not answer.effect:
        where = "the list" if len(answer.run.studies) == 1 else answer.name
        among = "among the ranking's leading genes" if answer.ranked else f"in {where}"
        expected = row.term_size * row.study_size / row.background_size
        fold = wording.times(row.fold_enrichment)
        genes = f"{row.term_size:,} background genes in “{row.label}”"
        yield f"Of the {genes}, {row.hits:,} are {among}."
        yield f"Chance would put {expected:.1f} there, so the enrichment is {fold}."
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


def remainder(run: ReportedRun) -> Iterator[Block]:
    """A PDF has no table to search, so it names each finding that the first section does not."""
    room = _room(run)
    for number, answer in enumerate(run.answers()):
        lines, shown = [], (1 + room.related * room.in_full) * (number < LISTED_STUDIES)
        for themes, most in ThemeBlocks(answer, room).groups():
            for place, theme in enumerate(themes):
                for row in theme.findings[shown if place < most else 0 :]:
                    numbers = ", ".join(filter(None, wording.number_cells(row, answer.effect)))
                    lines.append(f"{row.label} ({row.namespace}, {numbers})")
        if lines:
            yield Paragraph(answer.name, "heading")
        for start in range(0, len(lines), 30):
            yield Paragraph("; ".join(lines[start : start + 30]), "note")
