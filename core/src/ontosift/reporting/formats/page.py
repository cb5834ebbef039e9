"""The report as one HTML page."""

import io
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from itertools import repeat
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec

from ontosift.base.errors import named
from ontosift.files.figures import save_figure
from ontosift.reporting import content
from ontosift.reporting.content import Block, Fold, Paragraph, Plot, Span, Tabulation, Words
from ontosift.reporting.options import ReportFiles

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"
_NEVER_CLOSED = {"meta", "link", "img", "input", "br"}
_SPAN_TAGS = {"strong": "b", "aside": "small"}
_PIXELS_PER_INCH = 102
_PLAIN_FRAME = {"border": 1, "cellpadding": 4, "cellspacing": 0}


class Markup(str):
    """Text that is not escaped again."""


Content = str | Iterable["Content"]


def _markup(inside: Content) -> str:
    if isinstance(inside, str):
        return inside if isinstance(inside, Markup) else escape(inside, quote=False)
    return "".join(map(_markup, inside))


def tag(element: str, /, *inside: Content, **attributes: str | int | None) -> Markup:
    """`class_` gives class, and `aria_label` aria-label. An empty attribute is left out."""
    opening = element
    for name, value in attributes.items():
        if value not in (None, ""):
            opening += f' {name.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
    closing = "" if element in _NEVER_CLOSED else f"</{element}>"
    return Markup(f"<{opening}>{_markup(inside)}{closing}")


@dataclass(frozen=True)
class Page:
    """A plain page has no script, style sheet or embedded image, for hosts that strip them."""

    files: ReportFiles

    @property
    def plain(self) -> bool:
        return self.files.report_style == "plain"

    def render(self, document: content.Document) -> bytes:
        head = [tag("meta", charset="utf-8")]
        kicker, title = tag("p", "Enrichment report", class_="kicker"), tag("h1", document.title)
        body = [tag("header", kicker, title, tag("p", document.facts, class_="note"))]
        for anchor, heading, blocks in document.sections:
            body.append(tag("section", tag("h2", heading), self._blocks(blocks), id=anchor))
        body.append(tag("footer", document.footer))
        if not self.plain:
            head += [
                tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
                tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
                tag("title", f"{document.title}: enrichment report"),
                tag("link", rel="icon", href="data:,"),
                tag("style", _asset("page.css")),
            ]
            links = [tag("a", each.title, href=f"#{each.anchor}") for each in document.sections]
            if document.has_own_ids:
                switch = tag("input", id="own-ids", type="checkbox")
                links.append(tag("label", switch, " Show my ids"))
            body.insert(1, tag("nav", links))
            body.append(tag("script", _asset("page.js")))
        page = "<!DOCTYPE html>\n" + tag("html", tag("head", head), tag("body", body), lang="en")
        # A sanitiser drops the declaration of the encoding.
        return page.encode("ascii" if self.plain else "utf-8", "xmlcharrefreplace")

    def _blocks(self, blocks: Iterable[Block]) -> Content:
        return ((self._block(block), "\n") for block in blocks)

    def _block(self, block: Block) -> Content:
        match block:
            case Paragraph(words, role):
                return tag("h3" if role == "heading" else "p", self._words(words), class_=role)
            case Fold(title, blocks) if self.plain:
                return tag("h4", self._words(title)), self._blocks(blocks)
            case Fold(title):
                return self._fold(block, self._words(title))
            case Plot(_, title, caption) if self.plain:
                return tag("h3", title), self._linked(block), tag("p", caption)
            case Plot():
                return _embedded(block)
            case Tabulation(cells=cells, searchable=data) if self.plain:
                cut = data and len(cells) < len(data["members"])
                note = tag("p", f"A plain page shows the first {len(cells)} rows.") if cut else ""
                return self._table(block), note, self._blocks(block.folds)
            case Tabulation(searchable=data) if data:
                return _search_table(data)
        return self._ledger(block) if block.folds else self._table(block)

    def _linked(self, plot: Plot) -> Markup:
        if self.files.figures is None:
            lack = f"A plain page shows this figure only if it is made with {named('figures')}."
            return tag("p", lack)
        folder = Path(self.files.report or "").parent
        url = quote(Path(os.path.relpath(self.files.figure_path(plot.name), folder)).as_posix())
        image = tag("img", src=url, alt=plot.title, width=min(_pixels(plot), 1100))
        return tag("p", tag("a", "The figure (PDF)" if url.endswith(".pdf") else image, href=url))

    def _fold(self, fold: Fold, summary: Content) -> Markup:
        inside = tag("summary", summary), tag("div", self._blocks(fold.blocks), class_="inside")
        look = "" if fold.on_paper else "on-screen"
        return tag("details", inside, open="open" if fold.open else None, class_=look)

    def _ledger(self, table: Tabulation) -> Markup:
        """A table's rows cannot open, so these lines are folds that are laid out as one."""

        def line(cells: Iterable[Words]) -> Iterable[Markup]:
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
        # A phone puts a few numbers under their name.
        return tag("div", whole, class_="slim" if 0 < table.numbers < 4 else "scroll")

    def _cell(self, element: str, words: Words, numeric: bool, **look: str) -> Markup:
        return tag(element, self._words(words), " ", class_="n" if numeric else "", **look)

    def _words(self, words: Words) -> Content:
        if not isinstance(words, Span):
            return words if isinstance(words, str) else map(self._words, words)
        text, style, url, hint, change, bar = words
        before: Content = ""
        if style == "aside":
            before = " ", tag("br") if self.plain else ""
        elif bar is not None and not self.plain:
            before = tag("span", tag("i", style=f"width:{bar:.0%}"), class_="track")
        if url:
            text = tag("a", text, href=url, target="_blank", rel="noopener noreferrer")
        look: str = "" if style in _SPAN_TAGS else style
        if change is not None:
            look = f"{'up' if change > 0 else 'down'}{min(int(abs(change)), 2)}"
        return before, tag(_SPAN_TAGS.get(style, "span"), text, class_=look, title=hint)


def _pixels(plot: Plot) -> int:
    return round(_PIXELS_PER_INCH * plot.figure.get_figwidth())


def _embedded(plot: Plot) -> Markup:
    plot.figure.set_label(plot.name)
    save_figure(plot.figure, stream := io.BytesIO(), "svg")
    svg = "<svg" + stream.getvalue().decode().partition("<svg")[2]
    # Every figure numbers its groups from 1, and a page's ids must differ.
    svg = Markup(re.sub(r'<g id="[\w.]+_\d+"', "<g", svg))
    button = tag("button", "Save as SVG", type="button", data_save=plot.name)
    return tag(
        "figure",
        tag("h3", plot.title) if plot.title else "",
        tag("div", svg, class_="drawing", role="group", aria_label=plot.title),
        tag("figcaption", plot.caption, " ", button),
        style=f"--width:{_pixels(plot)}px",
    )


def _search_table(data: Mapping[str, Any]) -> Content:
    """Its controls and its data, which the script puts together."""
    example = "A gene, or words of a term"
    controls = (
        tag("input", id="search", type="search", placeholder=example, aria_label="Search"),
        tag("span", id="choices"),
        tag("label", tag("input", id="only-significant", type="checkbox"), " Findings only"),
        tag("span", id="count", class_="muted", aria_live="polite"),
    )
    json = msgspec.json.encode(data).decode().replace("<", "\\u003c")
    return (
        tag("noscript", "This table needs JavaScript. The results file has the same rows."),
        tag("div", controls, class_="controls"),
        tag("table", tag("thead"), tag("tbody"), id="terms"),
        tag("button", "Show more", id="more", type="button"),
        tag("script", Markup(json), id="table-data", type="application/json"),
    )


def in_frame(document: content.Document) -> Markup:
    """The page inside another, such as a notebook, where neither can touch the other."""
    page = Page(ReportFiles()).render(document)
    allowed = "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox"
    look = "width:100%;height:720px;border:0;resize:vertical"
    return tag("iframe", srcdoc=page.decode(), title="Report", sandbox=allowed, style=look)


def _asset(name: str) -> Markup:
    return Markup(files(__package__).joinpath(name).read_text("utf-8"))
