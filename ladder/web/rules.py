"""The page with the rules of each variant."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from ladder.cards import USUAL_TARGET, VARIANTS
from ladder.cards.pictures import pictures_of


def rules(request: HttpRequest, slug: str = "russian-bank") -> HttpResponse:
    if slug not in VARIANTS:
        raise Http404
    variant = VARIANTS[slug]
    context = {
        "variant": variant,
        "variants": VARIANTS.values(),
        "usual_target": USUAL_TARGET,
        "pictures": pictures_of(variant),
    }
    return render(request, "rules/rules.html", context)


urlpatterns = [
    path("rules/", rules, name="rules"),
    path("rules/<slug:slug>/", rules, name="variant-rules"),
]
