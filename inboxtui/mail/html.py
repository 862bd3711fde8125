"""HTML to the lines that a person would see, in one pass.

libxml2 streams the elements, so nesting past the limit stops the parse at once. A browser-grade tree builder takes
quadratic time and memory on unclosed tags before its result can be looked at.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from inboxtui.domain import Link
from inboxtui.mail.limits import MAX_HTML_TAGS, MAX_LINKS, MAX_SOURCE, MAX_TEXT, check_html_nesting
from inboxtui.mail.plain import Body, show_struck, strike, tidy
from inboxtui.mail.styles import Stylesheet, is_coloured, is_highlighted, squeeze
from inboxtui.text import clean, one_line

_DOCUMENT = re.compile(
    r"(?is)\ufeff?\s*+(?:(?:<\?xml[^>]*+>|<!--.{0,2000}?-->)\s*+){0,5}+"
    r"<(?:!doctype\s+html|html|head|body|meta|title|style|table|div|center|span|font|p|b|h[1-6]|br|img)[\s>/]"
)
_EMBEDDED_FILE = re.compile(rb"data:[\w/+.-]{1,60};base64,[A-Za-z0-9+/=\r\n]{200,}+")
_UNCLOSED = {tag: re.compile(rf"(?i)<{tag}\b[^<>]*+>[^<]*+") for tag in ("style", "title")}
_WEB_LINK = re.compile(r"(?i)(?:https?://|mailto:)\S{1,2000}$")
_QUOTE_CLASS = re.compile(r"(?i)quote|cite")
_ATTRIBUTION_END = re.compile(r"(?:@|\d:\d\d).*:$")
_MARKDOWN_MARK = re.compile(r"[\\`*_\[\]()<#]")

_HEADINGS = {f"h{level}": "#" * level + " " for level in range(1, 7)}
_PARAGRAPHS = {"p", "table", "hr", "dl", "pre", "blockquote", "figure", "fieldset", "main", "nav", "aside", *_HEADINGS}
_LINES = {"div", "tr", "td", "th", "li", "ul", "ol", "dt", "dd", "center", "address", "caption", "figcaption", "legend"}
_LINES |= {"form", "section", "article", "header", "footer", "details", "summary"}
_MAX_INDENT = 12
_MAX_CELL = 200


def is_document(text: str) -> bool:
    return bool(_DOCUMENT.match(text))


def without_embedded_files(html: bytes) -> bytes:
    return _EMBEDDED_FILE.sub(b"", html)


def to_text(html: str) -> str:
    """What a person would see, with no Markdown in it but the marks of lists, quotes and struck-out text."""
    return show_struck(html_body(html).text)


def to_markdown(html: str) -> str:
    """With headings, emphasis and links, and no images."""
    return show_struck(_render(html, markdown=True).text)


def html_body(html: str) -> Body:
    return _render(html, markdown=False)


def _render(html: str, markdown: bool) -> Body:
    from lxml import etree

    is_cut = len(html) >= MAX_SOURCE
    if html.count("<") > MAX_HTML_TAGS:
        html, is_cut = html[: next(islice(re.finditer("<", html), MAX_HTML_TAGS, None)).start()], True
    for tag, opening in _UNCLOSED.items():
        if f"</{tag}" not in html.lower():
            html = opening.sub("", html)
    page = _Page(markdown)
    # The last tag ends an entity that the source leaves open, and spares an empty source an error.
    etree.fromstring(clean(html).encode() + b"<p>", etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True))
    text = page.text()
    return Body(
        tidy(text[:MAX_TEXT]),
        html,
        tuple(Link(one_line("".join(label[:50]), 100), url) for url, label in page.links),
        is_cut or page.room < 0 or len(text) > MAX_TEXT,
        one_line(page.title, 1_000),
        frozenset(page.coloured),
    )


class _Look(NamedTuple):
    """What an element hands down to those inside it."""

    hidden: bool = False
    illegible: bool = False
    preformatted: bool = False
    struck: bool = False
    coloured: bool = False
    bold: bool = False
    italic: bool = False
    url: str = ""
    quotes: int = 0
    lists: int = 0


@dataclass(slots=True)
class _Element:
    tag: str
    look: _Look
    is_block: bool = False
    is_spaced: bool = False
    """A block with a blank line above and below it."""
    number: int | None = None
    """Of an ordered list's next item."""
    cells: list[int] = field(default_factory=list)
    """Of a row: the number of each cell's first line."""
    after_gap: bool = False


@dataclass(slots=True)
class _Line:
    text: str
    mark: str
    """What makes it a list item or a heading."""
    quotes: int
    after_gap: bool


class _Page:
    """An lxml parser target."""

    def __init__(self, markdown: bool) -> None:
        self.title = ""
        self.links: list[tuple[str, list[str]]] = []
        self.coloured: set[str] = set()
        self.room = MAX_TEXT
        self._markdown = markdown
        self._stylesheet, self._css = Stylesheet(), list[str]()
        self._open = [_Element("", _Look())]
        self._lines: list[_Line] = []
        self._runs: list[tuple[_Look, str]] = []
        self._mark, self._gap, self._quoting = "", False, False

    def text(self) -> str:
        written, quotes = [], 0
        for line in self._lines:
            if line.after_gap:
                written.append("> " * min(quotes, line.quotes))
            written.append("> " * line.quotes + line.mark + line.text)
            quotes = line.quotes
        return "\n".join(written)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        check_html_nesting(len(self._open))
        parent, style = self._open[-1], squeeze(attributes.get("style", ""))
        if parent.look.hidden or self._stylesheet.hides(tag, attributes, style):
            self._open.append(_Element(tag, _Look(hidden=True)))
            return
        # Word writes each line as a paragraph with no margin.
        is_spaced = tag in _PARAGRAPHS and not attributes.get("class", "").endswith(("MsoNormal", "MsoPlainText"))
        is_spaced |= tag in {"ul", "ol"} and not parent.look.lists
        is_block = tag in _PARAGRAPHS or tag in _LINES or "display:block" in style
        if is_block or tag == "br":
            self._end_line(forced=tag == "br")
            self._gap |= is_spaced
        element = _Element(tag, self._look(tag, attributes, style), is_block, is_spaced, after_gap=self._gap)
        self._open.append(element)
        if tag in {"td", "th"}:
            parent.cells.append(len(self._lines))
        elif tag == "ol":
            first = attributes.get("start", "")[:6]
            element.number = int(first) if first.isdecimal() else 1
        elif tag == "li":
            self._mark = "  " * (element.look.lists - 1) + ("- " if parent.number is None else f"{parent.number}. ")
            parent.number = None if parent.number is None else parent.number + 1
        elif tag in _HEADINGS and self._markdown:
            self._mark = _HEADINGS[tag]

    def end(self, _: str) -> None:
        if len(self._open) == 1:
            return
        element = self._open.pop()
        if element.tag == "style":
            self._stylesheet.add("".join(self._css))
            self._css.clear()
        if element.is_block:
            self._end_line()
            self._gap |= element.is_spaced
            self._join_cells(element)
            if element.tag == "li" or element.tag in _HEADINGS:
                self._mark = ""

    def data(self, text: str) -> None:
        tag, look = self._open[-1].tag, self._open[-1].look
        if tag == "style":
            self._css.append(text)
        elif tag == "title" and not self._open[-2].look.hidden:
            self.title = (self.title + text)[:2_000]
        if look.hidden or self.room < 0:
            return
        text = " " if look.illegible else text
        if look.url and self.links and self.links[-1][0] == look.url:
            self.links[-1][1].append(text)
        for number, line in enumerate(text.split("\n", MAX_HTML_TAGS) if look.preformatted else [text]):
            if number:
                self._end_line(forced=True)
            self._runs.append((look, line))

    def close(self) -> None:
        while len(self._open) > 1:
            self.end("")
        self._end_line()

    def _look(self, tag: str, attributes: Mapping[str, str], style: str) -> _Look:
        outer = self._open[-1].look
        url = outer.url
        if tag == "a" and _WEB_LINK.match(target := one_line(attributes.get("href", ""))):
            url = target
            if len(self.links) < MAX_LINKS:
                self.links.append((url, []))
        return _Look(
            illegible=self._stylesheet.is_illegible(tag, attributes, style, outer.illegible),
            preformatted=outer.preformatted or tag == "pre" or "white-space:pre" in style,
            struck=outer.struck or self._stylesheet.strikes(tag, attributes, style),
            coloured=is_highlighted(tag, style) or is_coloured(attributes, style, outer.coloured),
            bold=outer.bold or tag in {"b", "strong"},
            italic=outer.italic or tag in {"i", "em"},
            url=url,
            quotes=min(outer.quotes + (tag == "blockquote" and self._is_quote(attributes, style)), _MAX_INDENT),
            lists=min(outer.lists + (tag in {"ul", "ol"}), _MAX_INDENT),
        )

    def _is_quote(self, attributes: Mapping[str, str], style: str) -> bool:
        """A bare blockquote only indents, unless someone was said to have written it."""
        if "border:none" in style and "border-left" not in style:
            return False
        self._quoting = bool(
            self._quoting
            or attributes.get("type", "").lower() == "cite"
            or _QUOTE_CLASS.search(attributes.get("class", ""))
            or _ATTRIBUTION_END.search(" ".join(line.text[-200:] for line in self._lines[-2:])[-200:])
        )
        return self._quoting

    def _end_line(self, forced: bool = False) -> None:
        runs, self._runs = self._runs, []
        source = "".join(self._dressed(look, "".join(run[1] for run in same)) for look, same in groupby(runs, _look_of))
        if text := " ".join(clean(source).split()):
            # The space is what makes two dashes the start of a signature.
            text = "-- " if text == "--" and not source.endswith("-") else text
            self._lines.append(_Line(text, self._mark, runs[0][0].quotes, self._gap))
            self._mark, self._gap = "", False
            self.room -= len(text)
        # A line that holds only a no-break space is how editors write an empty one.
        elif forced or "\xa0" in source:
            self._gap = True

    def _dressed(self, look: _Look, run: str) -> str:
        if not (core := run.strip()):
            return run
        before, _, after = run.partition(core)
        if look.coloured and not look.url:
            self.coloured.add(one_line(core))
        if self._markdown:
            emphasis = "*" * (2 * look.bold + look.italic)
            core = emphasis + _MARKDOWN_MARK.sub(r"\\\g<0>", core) + emphasis
            core = f"[{core}]({look.url})" if look.url else core
        return before + (strike(core) if look.struck else core) + after

    def _join_cells(self, row: _Element) -> None:
        """Puts a row of one-line cells on one line. Longer cells are the columns of a layout, and stay stacked."""
        spans = [(start, end) for start, end in pairwise([*row.cells, len(self._lines)]) if end > start]
        if len(spans) < 2 or any(end > start + 1 or len(self._lines[start].text) > _MAX_CELL for start, end in spans):
            return
        first = self._lines[row.cells[0]]
        pieces: list[str] = []
        for cell in (line.text for line in self._lines[row.cells[0] :] if line.text != "|"):
            if pieces and cell.startswith(":"):
                pieces[-1] = ""
            pieces += [cell, " " if cell.endswith(":") or (len(cell) == 1 and not cell.isalnum()) else " | "]
        self._lines[row.cells[0] :] = [_Line("".join(pieces[:-1]), first.mark, first.quotes, row.after_gap)]
        self._gap = False


def _look_of(run: tuple[_Look, str]) -> _Look:
    return run[0]
