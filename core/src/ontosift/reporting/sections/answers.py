"""Each study's findings, and the genes behind them."""

from collections.abc import Iterator, Sequence

from ontosift.base.limits import LISTS_IN_DETAIL
from ontosift.reporting import wording
from ontosift.reporting.analysis import Analysis, Answer
from ontosift.reporting.content import (
    Block,
    Column,
    Fold,
    Grid,
    Heading,
    Paragraph,
    Section,
    Span,
    Words,
)
from ontosift.reporting.findings import Finding
from ontosift.reporting.sections.terms import term_link
from ontosift.reporting.wording import counted

_MOST_FINDINGS = 40


def findings_section(analysis: Analysis) -> Section:
    jobs = analysis.record.jobs if analysis.record else []
    warnings = dict.fromkeys(text for job in jobs for text in job.warnings or ())
    blocks: list[Block] = [Paragraph(f"Warning: {text}", "warning") for text in warnings]
    answers = analysis.answers
    if len(answers) != 1:
        count = sum(bool(answer.significant) for answer in answers)
        lists = "All" if count == len(answers) else f"{count:,} of the"
        blocks.append(Paragraph(f"{lists} {len(answers):,} lists have findings.", "lead"))
    most = _MOST_FINDINGS if len(answers) <= 30 else 2
    for answer in answers[:LISTS_IN_DETAIL]:
        own = [_verdict(analysis, answer), *_findings(analysis, answer, most)]
        blocks += own if len(answers) == 1 else [Fold(answer.name, own, open=len(answers) <= 3)]
    if len(answers) > LISTS_IN_DETAIL:
        blocks.append(Paragraph(f"These are the first {LISTS_IN_DETAIL} lists.", "note"))
    if len(analysis.methods) > 1:
        note = f"These findings and the figures are those of {analysis.methods[0]}."
        blocks.append(Paragraph(note, "note"))
    return Section("findings", "Findings", "", blocks)


def _verdict(analysis: Analysis, answer: Answer) -> Paragraph:
    count = len(answer.significant)
    if not count:
        return Paragraph("No finding. No term stands out from chance.", "lead")
    if analysis.ranked:
        return Paragraph(f"{counted(count, 'finding')} among the genes that score best.", "lead")
    verb, size = "explains" if count == 1 else "explain", "at least " * (not answer.record)
    genes = f"{len(answer.explained):,} of the {size}{answer.size:,} genes that were tested"
    return Paragraph(f"{counted(count, 'finding')} {verb} {genes}.", "lead")


def _findings(analysis: Analysis, answer: Answer, most: int) -> Iterator[Block]:
    for namespace in analysis.namespaces:
        if findings := [each for each in answer.findings if each.lead.namespace == namespace]:
            titles = "Genes", "Enrichment", wording.certainty_title(findings[0].lead)
            columns = [Column(wording.namespace_title(namespace), 4)]
            columns += [Column(title, numeric=True) for title in titles]
            yield Grid(columns, list(map(_cells, findings[:most])))
            if len(findings) > most:
                yield Paragraph(f"and {len(findings) - most:,} more", "note")


def _cells(finding: Finding) -> list[Words]:
    row = finding.lead
    name: list[Words] = [term_link(row)]
    if row.depleted or not row.significant:
        name += [" ", Span("depleted" if row.depleted else "possible", "tag")]
    name += [Span(f"or {other.label}", "aside") for other in finding.alternatives[:2]]
    fold = wording.fold(row) and f"{wording.fold(row)}\N{MULTIPLICATION SIGN}"
    return [name, wording.gene_share(row), fold, wording.certainty(row)]


def genes_section(analysis: Analysis) -> Section:
    answers, blocks = analysis.answers[:LISTS_IN_DETAIL], list[Block]()
    if analysis.ranked:
        blocks.append(Paragraph("Genes were ranked, so there is no list of genes to explain."))
    elif len(answers) == 1:
        blocks += _genes(answers[0], _MOST_FINDINGS, 500)
    else:
        most = (20, 300) if len(answers) <= 30 else (5, 60)
        blocks += [Fold(answer.name, list(_genes(answer, *most))) for answer in answers]
    return Section("genes", "Genes", "The genes behind each finding", blocks)


def _genes(answer: Answer, most: int, most_genes: int) -> Iterator[Block]:
    for finding in answer.significant[:most]:
        yield Heading(finding.lead.label)
        yield Paragraph(_names(finding.lead.genes, most_genes))
    if left := answer.size - len(answer.explained):
        inside = [Paragraph(_names(answer.unexplained, 10 * most_genes))]
        if unnamed := left - len(answer.unexplained):
            note = f"{counted(unnamed, 'gene')} cannot be named here, being in no row of the table."
            inside.append(Paragraph(note, "note"))
        yield Fold(
            ["Genes that no finding explains ", Span(counted(left, "gene"), "muted")], inside
        )


def _names(genes: Sequence[str], most: int) -> str:
    return ", ".join(genes[:most]) + f" and {len(genes) - most:,} more" * (len(genes) > most)
