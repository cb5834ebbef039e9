"""The report as one HTML page."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib.resources import files

import msgspec

from ontosift.reporting.content import (
    Bar,
    Block,
    Document,
    Fold,
    Grid,
    Heading,
    Paragraph,
    Plot,
    Quotation,
    Searchable,
    Section,
    Span,
    Words,
)
from ontosift.reporting.formats.markup import Content, Markup, link, markup, tag
from ontosift.reporting.wording import term_url
from ontosift.results.columns import ResultRow

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"
_SPAN_TAGS = {"strong": "b", "code": "code", "aside": "small"}
_PIXELS_PER_POINT = 96 / 72


@dataclass(frozen=True)
class Page:
    """A plain page has no script, style sheet or embedded image, for hosts that strip them."""

    plain: bool
    image_of: Callable[[Plot], Content]

    def render(self, document: Document) -> bytes:
        head = [tag("meta", charset="utf-8")]
        body = [
            tag(
                "header",
                tag("p", "Enrichment report", class_="kicker"),
                tag("h1", document.title),
                tag("p", document.facts, class_="note"),
            ),
            *map(self._section, document.sections),
            tag("footer", self._words(document.footer)),
        ]
        if not self.plain:
            head += [
                tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
                tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
                tag("title", f"{document.title}: enrichment report"),
                tag("link", rel="icon", href="data:,"),
                tag("style", _asset("page.css")),
            ]
            links = (link(f"#{each.anchor}", each.short_title) for each in document.sections)
            body.insert(1, tag("nav", links))
            body.append(tag("script", _asset("page.js")))
        page = "<!DOCTYPE html>\n" + tag("html", tag("head", head), tag("body", body), lang="en")
        # A sanitiser drops the declaration of the encoding.
        return page.encode("ascii" if self.plain else "utf-8", "xmlcharrefreplace")

    def _section(self, section: Section) -> Markup:
        title = tag("h2", section.title) if section.title else ""
        return tag("section", title, self._blocks(section.blocks), id=section.anchor)

    def _blocks(self, blocks: Iterable[Block]) -> Markup:
        return markup((self._block(block), "\n") for block in blocks)

    def _block(self, block: Block) -> Content:
        match block:
            case Heading(words):
                return tag("h3", self._words(words))
            case Paragraph(words, role):
                return tag("p", self._words(words), class_=role)
            case Grid():
                return self._grid(block)
            case Fold(title, blocks) if self.plain:
                return tag("h4", self._words(title)), self._blocks(blocks)
            case Fold(title, blocks, is_open):
                inside = tag("div", self._blocks(blocks), class_="inside")
                summary = tag("summary", self._words(title))
                return tag("details", summary, inside, open="open" if is_open else None)
            case Quotation(paragraphs):
                return tag("div", self._blocks(paragraphs), id="paragraph"), self._button(
                    "Copy", id="copy"
                )
            case Plot():
                return self._figure(block)
            case Searchable(rows, stand_in):
                return self._blocks(stand_in) if self.plain else _search_table(rows)

    def _grid(self, grid: Grid) -> Markup:
        looks = ["n" if column.numeric else None for column in grid.columns]
        titles = [
            tag("th", c.title, class_=look) for c, look in zip(grid.columns, looks, strict=True)
        ]
        lines = [
            tag(
                "tr",
                (
                    tag("td", self._words(c), " ", class_=look)
                    for c, look in zip(cells, looks, strict=True)
                ),
            )
            for cells in grid.cells
        ]
        frame = {"border": 1, "cellpadding": 4, "cellspacing": 0} if self.plain else {}
        table = tag("table", tag("thead", tag("tr", titles)), tag("tbody", lines), **frame)
        return tag("div", table, class_="scroll")

    def _figure(self, plot: Plot) -> Markup:
        image = self.image_of(plot)
        if not self.plain:
            limit = f"max-width:{1.1 * _PIXELS_PER_POINT * plot.drawing.width:.0f}px"
            image = tag(
                "div", image, class_="drawing", role="group", aria_label=plot.title, style=limit
            )
        button = self._button("Save as SVG", data_save=plot.name)
        return tag("figure", image, tag("figcaption", plot.caption, " ", button))

    def _button(self, text: str, **attributes: str) -> Content:
        return "" if self.plain else tag("button", text, type="button", **attributes)

    def _words(self, words: Words) -> Content:
        match words:
            case str():
                return words
            case Span(text, style, url, hint):
                if not (style or hint):
                    return link(url, text)
                look = None if style in _SPAN_TAGS else style
                span = tag(_SPAN_TAGS.get(style, "span"), link(url, text), class_=look, title=hint)
                return (" ", tag("br") if self.plain else "", span) if style == "aside" else span
            case Bar(share):
                fill = tag("i", style=f"width:{share:.0%}")
                return "" if self.plain else tag("span", fill, class_="track")
            case _:
                return map(self._words, words)


def linked_image(plot: Plot, url: str) -> Markup:
    """How a plain page shows a figure's file."""
    width = round(min(_PIXELS_PER_POINT * plot.drawing.width, 1100))
    image = tag("img", src=url, alt=plot.title, width=width)
    return tag("p", tag("a", f"{plot.title} (PDF)" if url.endswith(".pdf") else image, href=url))


def _search_table(rows: Sequence[ResultRow]) -> Content:
    """The script fills it in."""
    data = dict[str, object](zip(ResultRow._fields, zip(*rows, strict=True), strict=True))
    data["links"] = {row.term: term_url(row.term) for row in rows}
    text = msgspec.json.encode(data).decode().replace("<", "\\u003c")
    controls = (
        tag("input", id="search", type="search", placeholder="Search", aria_label="Search"),
        tag("label", tag("input", id="only-significant", type="checkbox"), " Significant only"),
        tag("span", id="count", class_="muted", aria_live="polite"),
    )
    return (
        tag("noscript", "This table needs JavaScript. The results file has the same rows."),
        tag("div", controls, class_="controls"),
        tag("div", tag("table", tag("thead"), tag("tbody"), id="terms"), class_="scroll"),
        tag("button", "Show more", id="more", type="button"),
        tag("script", Markup(text), id="table-data", type="application/json"),
    )


def _asset(name: str) -> Markup:
    return Markup(files(__package__).joinpath(name).read_text("utf-8"))
