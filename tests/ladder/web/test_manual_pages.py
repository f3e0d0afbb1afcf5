"""The manual on the site: every page is listed, and every link and anchor leads somewhere."""

import re
from functools import cache
from html.parser import HTMLParser
from urllib.parse import unquote, urldefrag, urljoin

import pytest
from django.test import Client
from django.urls import is_valid_path

from ladder.web import kit
from ladder.web.manual.contents import DOCS, ROOT, find_pages, list_contents
from ladder.web.manual.rendering import render_page

SITE = "http://testserver"
PAGES = ["/docs/", *(f"/docs/{name}/" for name in sorted(find_pages()))]


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.links, self.ids, self.attributes, self.text = set(), [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.attributes |= {name for name, _ in attributes}
        self.ids += [value for name, value in attributes if name == "id"]
        if tag in ("a", "img"):
            self.links |= {value for name, value in attributes if name in ("href", "src")}

    def handle_data(self, data):
        self.text += data


@cache
def parse(path):
    response = Client().get(path)
    assert response.status_code == 200, path
    return Parsed(response.text)


def check_link(link):
    path, anchor = urldefrag(link.removeprefix(SITE))
    if path.endswith(".png"):
        assert Client().get(path).content.startswith(b"\x89PNG")
    elif path.startswith("/docs/"):
        assert unquote(anchor) in ["", *parse(path).ids], link
    elif path.startswith("/") and not path.startswith("/static/"):
        assert is_valid_path(path.partition("?")[0]), link


def test_the_readmes_table_lists_every_page_once():
    assert sorted(row.name for row in list_contents()) == sorted(find_pages())


@pytest.mark.parametrize("path", PAGES)
def test_a_page_has_working_links_and_no_inline_style(path):
    page = parse(path)
    assert {f"/docs/{row.name}/" for row in list_contents()} <= page.links
    for link in page.links:
        check_link(urljoin(SITE + path, link))
    assert len(page.ids) == len(set(page.ids))
    assert "style" not in page.attributes


def test_the_readmes_links_work():
    for link in Parsed(render_page((ROOT / "README.md").read_text()).html).links:
        check_link(link)


def test_links_into_the_manual_from_templates_and_messages_work():
    pattern = re.compile(
        r"""manual-page['"] ['"]([\w-]+)['"] %}(#[\w-]+)?|}/docs/([\w-]+)/(#[\w-]+)?"""
    )
    files = [*(ROOT / "templates").rglob("*.html"), *(ROOT / "bots").rglob("*.py")]
    links = [found for file in files for found in pattern.findall(file.read_text())]
    assert len(links) > 2
    for name, anchor, other_name, other_anchor in links:
        check_link(f"/docs/{name or other_name}/{anchor or other_anchor}")


def test_examples_have_this_sites_address(settings):
    settings.ARENA_URL = "https://arena.example"
    tutorial = Parsed(Client().get("/docs/tutorial/").text).text
    assert f"pip install https://arena.example/kit/{kit.FILENAME}" in tutorial
    assert "crapette login https://arena.example\n" in tutorial
    assert "127.0.0.1" not in tutorial
    assert "at http://127.0.0.1:8000/" in Parsed(Client().get("/docs/operating/").text).text


def test_the_files_name_this_releases_kit():
    text = "".join(file.read_text() for file in DOCS.glob("*.md"))
    assert set(re.findall(r"crapette_kit-\S+\.whl", text)) == {kit.FILENAME}


def test_code_is_highlighted_and_html_stays_text():
    page = render_page(
        "# A `b`\n\n<script>\n\n```python\nif a < b: pass\n```\n\n| n |\n|--:|\n| 1 |"
    )
    assert page.title == "A b"
    assert "&lt;script&gt;" in page.html
    assert '<span class="k">if</span>' in page.html
    assert '<td class="number">' in page.html


@pytest.mark.parametrize("path", ["/docs/missing/", "/docs/missing.png", "/docs/readme/"])
def test_what_is_not_in_the_manual_is_not_found(path):
    assert Client().get(path).status_code == 404
