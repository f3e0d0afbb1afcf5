"""The manual's contents, its pages and its pictures."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from ladder.web import kit
from ladder.web.links import absolute_url
from ladder.web.manual.contents import DOCS, find_pages, list_contents
from ladder.web.manual.rendering import render_line, render_page

EXAMPLE_SITE = "http://127.0.0.1:8000"
_KIT_FILENAME = re.compile(r"crapette_kit-\S+\.whl")
# In these pages, the example address is that of a site which the reader starts.
_ABOUT_THE_READERS_SITE = ("operating", "contributing")


def manual(request: HttpRequest) -> HttpResponse:
    contents = [row._replace(about=render_line(row.about)) for row in list_contents()]
    return render(request, "manual/contents.html", {"contents": contents})


def manual_page(request: HttpRequest, name: str) -> HttpResponse:
    file = find_pages().get(name)
    if file is None:
        raise Http404
    source = _KIT_FILENAME.sub(kit.FILENAME, file.read_text("utf-8"))
    if name not in _ABOUT_THE_READERS_SITE:
        source = source.replace(EXAMPLE_SITE, absolute_url(request, "/").removesuffix("/"))
    context = {"name": name, "page": render_page(source), "contents": list_contents()}
    return render(request, "manual/page.html", context)


def manual_picture(request: HttpRequest, name: str) -> HttpResponse:
    for file in DOCS.glob("*.png"):
        if file.name == name:
            return HttpResponse(file.read_bytes(), content_type="image/png")
    raise Http404
