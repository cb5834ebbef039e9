"""The report as one HTML page."""

import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from importlib.resources import files
from itertools import repeat
from pathlib import Path
from urllib.parse import quote

from matplotlib.figure import Figure

from ontosift.base.errors import named
from ontosift.files.figures import save_figure
from ontosift.reporting import content
from ontosift.reporting.content import Block, Fold, Paragraph, Plot, Span, Tabulation, Words
from ontosift.reporting.formats.markup import Content, Markup, link, markup, tag
from ontosift.reporting.formats.search_table import PLAIN_ROWS, first_rows, search_table
from ontosift.reporting.options import ReportFiles
from ontosift.reporting.wording import gene_names, signed

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"
_SPAN_TAGS = {"strong": "b", "aside": "small", "symbols": "em"}
_PIXELS_PER_INCH = 102
_NARROW = 660  # a figure of fewer pixels leaves room beside it
_PLAIN_FRAME = {"border": 1, "cellpadding": 4, "cellspacing": 0}


@dataclass(frozen=True)
class Page:
    """A plain page has no script, style sheet or embedded image, for hosts that strip them."""

    files: ReportFiles
    figures: Mapping[str, Figure]

    @property
    def plain(self) -> bool:
        return self.files.report_style == "plain"

    def render(self, document: content.Document) -> bytes:
        head = [tag("meta", charset="utf-8")]
        kicker, title = tag("p", "Enrichment report", class_="kicker"), tag("h1", document.title)
        body = [tag("header", kicker, title, tag("p", document.facts, class_="note"))]
        for anchor, _, heading, blocks in document.sections:
            inside = heading and tag("h2", heading), self._blocks(blocks)
            body.append(tag("section", inside, id=anchor))
        body.append(tag("footer", document.footer))
        if not self.plain:
            head += [
                tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
                tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
                tag("title", f"{document.title}: enrichment report"),
                tag("link", rel="icon", href="data:,"),
                tag("style", _asset("page.css")),
            ]
            links = [link(f"#{each.anchor}", each.short_title) for each in document.sections]
            if document.has_own_ids:
                switch = tag("input", id="own-ids", type="checkbox")
                links.append(tag("label", switch, " Show my ids"))
            body.insert(1, tag("nav", links))
            body.append(tag("script", _asset("page.js")))
        page = "<!DOCTYPE html>\n" + tag("html", tag("head", head), tag("body", body), lang="en")
        # A sanitiser drops the declaration of the encoding.
        return page.encode("ascii" if self.plain else "utf-8", "xmlcharrefreplace")

    def _blocks(self, blocks: Iterable[Block]) -> Markup:
        show = self._plain_block if self.plain else self._block
        return markup((show(block), "\n") for block in blocks)

    def _block(self, block: Block) -> Content:
        match block:
            case Paragraph(words, role):
                return tag("h3" if role == "heading" else "p", self._words(words), class_=role)
            case content.GeneBlock(title, genes, left_out):
                rest = tag("span", f"and {left_out:,} more", class_="muted") if left_out else ""
                return title and tag("h4", title), tag("p", map(_chip, genes), rest, class_="genes")
            case Tabulation():
                return self._ledger(block) if block.folds else self._table(block)
            case Fold():
                return self._fold(block, self._words(block.title))
            case Plot():
                return self._embedded(block)
            case content.Searchable():
                return search_table(block)

    def _plain_block(self, block: Block) -> Content:
        match block:
            case content.GeneBlock(title, genes, left_out):
                return tag("p", tag("b", title), " ", gene_names(genes, left_out))
            case Fold(title, blocks):
                return tag("h4", self._words(title)), self._blocks(blocks)
            case Tabulation():
                return self._table(block), self._blocks(block.folds)
            case Plot():
                return tag("h3", block.title), self._linked(block), tag("p", block.caption)
            case content.Searchable():
                note = Paragraph(f"A plain page shows {PLAIN_ROWS} rows at most.", "note")
                return self._blocks([first_rows(block), note])
        return self._block(block)

    def _embedded(self, plot: Plot) -> Markup:
        figure = self.figures[plot.name]
        button = tag("button", "Save as SVG", type="button", data_save=plot.name)
        return tag(
            "figure",
            tag("h3", plot.title) if plot.title else "",
            tag("div", _svg(figure), class_="drawing", role="group", aria_label=plot.title),
            tag("figcaption", plot.caption, " ", button),
            class_="narrow" if _pixels(figure) < _NARROW else None,
            style=f"--width:{_pixels(figure)}px",
        )

    def _linked(self, plot: Plot) -> Markup:
        if self.files.figures is None:
            lack = f"A plain page shows this figure only if it is made with {named('figures')}."
            return tag("p", lack)
        folder = Path(self.files.report or "").parent
        url = quote(Path(os.path.relpath(self.files.figure_path(plot.name), folder)).as_posix())
        width = min(_pixels(self.figures[plot.name]), 1100)
        image = tag("img", src=url, alt=plot.title, width=width)
        return tag("p", tag("a", "The figure (PDF)" if url.endswith(".pdf") else image, href=url))

    def _fold(self, fold: Fold, summary: Content) -> Markup:
        return tag(
            "details",
            tag("summary", summary),
            tag("div", self._blocks(fold.blocks), class_="inside"),
            open="open" if fold.open else None,
            class_=None if fold.on_paper else "on-screen",
        )

    def _ledger(self, table: Tabulation) -> Markup:
        """A table's rows cannot open, so these lines are folds that are laid out as one."""

        def line(cells: Iterable[Words]) -> Iterator[Markup]:
            for cell, numeric, (_, share) in zip(cells, table.numeric, table.columns, strict=True):
                yield self._cell("span", cell, numeric, style=f"flex-grow:{share}")

        titles = tag("div", line(title for title, _ in table.columns), class_="titles")
        lines = map(self._fold, table.folds, map(line, table.cells))
        return tag("div", titles, lines, class_="ledger")

    def _table(self, table: Tabulation) -> Markup:
        columns = zip(table.columns, numeric := table.numeric, table.widths, strict=True)
        titles = (self._cell("th", each[0], n, width=f"{width:.0%}") for each, n, width in columns)
        lines = (tag("tr", map(self._cell, repeat("td"), each, numeric)) for each in table.cells)
        parts = tag("thead", tag("tr", titles)), tag("tbody", lines)
        whole = tag("table", parts, **(_PLAIN_FRAME if self.plain else {}))
        slim = len(table.columns) <= 4 and not table.side_by_side  # a phone stacks its cells
        return tag("div", whole, class_="slim" if slim else "scroll")

    def _cell(self, element: str, words: Words, numeric: bool, **look: str) -> Markup:
        return tag(element, self._words(words), " ", class_="n" * numeric, **look)

    def _words(self, words: Words) -> Content:
        if not isinstance(words, Span):
            return words if isinstance(words, str) else map(self._words, words)
        text, style, url, hint, tint, bar = words
        before: Content = ""
        if style in ("aside", "symbols"):
            before = " ", tag("br") if self.plain else ""
        elif bar is not None and not self.plain:
            before = tag("span", tag("i", style=f"width:{bar:.0%}"), class_="track")
        return before, tag(
            _SPAN_TAGS.get(style, "span"),
            link(url, text),
            class_="tinted" if tint else None if style in _SPAN_TAGS else style,
            title=hint,
            style=f"background:{tint}" if tint and not self.plain else None,
        )


def _pixels(figure: Figure) -> int:
    return round(_PIXELS_PER_INCH * figure.get_figwidth())


def _svg(figure: Figure) -> Markup:
    save_figure(figure, stream := io.BytesIO(), "svg")
    svg = "<svg" + stream.getvalue().decode().partition("<svg")[2]
    # Every figure numbers its groups from 1, and a page's ids must differ.
    return Markup(re.sub(r'<g id="[\w.]+_\d+"', "<g", svg))


def _chip(gene: content.Gene) -> Content:
    change, look = "", None
    if gene.change is not None:
        change = tag("i", " ", signed(gene.change))
        look = ("up" if gene.change > 0 else "down") + str(min(int(abs(gene.change)), 2))
    own_id = gene.id if gene.id != gene.symbol else None
    return tag("span", gene.symbol, change, class_=look, title=own_id), " "


def in_frame(page: bytes) -> Markup:
    """The page inside another, such as a notebook, where neither can touch the other."""
    return tag(
        "iframe",
        srcdoc=page.decode(),
        title="Enrichment report",
        sandbox="allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox",
        style="width:100%;height:720px;border:0;resize:vertical",
    )


def _asset(name: str) -> Markup:
    return Markup(files(__package__).joinpath(name).read_text("utf-8"))
