"""Turning a page's Markdown into HTML, with highlighted code and with links for the site."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import urlsplit

import pygments
from django.urls import reverse
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from ladder.web.manual.contents import page_name


class Heading(NamedTuple):
    anchor: str
    text: str


class Page(NamedTuple):
    title: str
    sections: list[Heading]
    html: SafeString


def _highlight(code: str, language: str, _attributes: str) -> str:
    lexer = get_lexer_by_name(language or "text")
    return pygments.highlight(code, lexer, HtmlFormatter(nowrap=True))


# HTML in a page stays text. The anchors are the same as GitHub's, so one link works in both.
_markdown = MarkdownIt("commonmark", {"html": False, "highlight": _highlight})
_markdown.enable("table").use(anchors_plugin, max_level=6)
# What scrolls sideways needs a tabindex, or the keyboard can't scroll it.
_markdown.add_render_rule("table_open", lambda *_: '<div class="listing" tabindex="0"><table>')
_markdown.add_render_rule("table_close", lambda *_: "</table></div>")


@lru_cache(maxsize=128)
def render_page(source: str) -> Page:
    tokens = _markdown.parse(source)
    for token in tokens:
        if token.attrs.pop("style", None) == "text-align:right":  # the CSP allows no inline style
            token.attrSet("class", "number")
        for child in token.children or ():
            for name in child.attrs.keys() & {"href", "src"}:
                child.attrSet(name, _link_on_site(str(child.attrs[name])))
    html = _markdown.renderer.render(tokens, _markdown.options, {})
    html = html.replace("<pre>", '<pre tabindex="0">')
    title = next(_headings(tokens, "h1")).text
    return Page(title, list(_headings(tokens, "h2")), SafeString(html))


def render_line(source: str) -> SafeString:
    return SafeString(_markdown.renderInline(source))


def _link_on_site(link: str) -> str:
    """A link to a file of the manual becomes one to its address. Any other stays as it is."""
    parts = urlsplit(link)
    file = PurePosixPath(parts.path)
    if parts.scheme or file.suffix not in (".md", ".png"):
        return link
    if file.suffix == ".png":
        return reverse("manual-picture", args=[file.name])
    if file.name == "README.md":
        return reverse("manual")
    page = reverse("manual-page", args=[page_name(file.name)])
    return f"{page}#{parts.fragment}" if parts.fragment else page


def _headings(tokens: list[Token], tag: str) -> Iterator[Heading]:
    for index, token in enumerate(tokens):
        if (token.type, token.tag) == ("heading_open", tag):
            words = tokens[index + 1].children or ()
            yield Heading(str(token.attrs["id"]), "".join(word.content for word in words))
