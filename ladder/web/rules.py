"""The page with the rules of each variant, and of any house rules in its query."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from ladder.cards import USUAL_TARGET, VARIANTS
from ladder.cards.pictures import pictures_of
from ladder.play.setups import DEFAULT_VARIANT
from ladder.web.house_rules import ruleset_in_query


def rules(request: HttpRequest, slug: str = DEFAULT_VARIANT) -> HttpResponse:
    if slug not in VARIANTS:
        raise Http404
    ruleset = ruleset_in_query(slug, request.GET)
    context = {
        "ruleset": ruleset,
        "variant": ruleset.variant,
        "variants": VARIANTS.values(),
        "usual_target": USUAL_TARGET,
        "pictures": pictures_of(ruleset.variant),
    }
    return render(request, "rules/rules.html", context)


urlpatterns = [
    path("rules/", rules, name="rules"),
    path("rules/<slug:slug>/", rules, name="variant-rules"),
]
