"""The pages for comparing two versions of a bot."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import F, Q
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from ladder.comparisons import series
from ladder.comparisons.models import MAX_MATCHES, Comparison
from ladder.matches import listing
from ladder.matches.models import Match, variant_choices
from ladder.submissions.models import Bot, Version
from ladder.web.bots.views import own_bot
from ladder.web.forms import post_data, set_choices, showing_refusals
from ladder.web.visitors import SignedInRequest


class ComparisonForm(forms.Form):
    a = forms.ModelChoiceField(Version.objects.none(), empty_label=None, label="Is")
    b = forms.ModelChoiceField(Version.objects.none(), empty_label=None, label="better than")
    variant = forms.ChoiceField(choices=variant_choices, label="at")

    def __init__(self, bot: Bot, data: QueryDict | None) -> None:
        ready = Version.objects.filter(status=Version.Status.READY).select_related("bot")
        ready = ready.defer("log", "error").order_by("is_house", "-pk")
        own = ready.filter(bot=bot)
        previous = own.exclude(bot__current=F("pk")).first()
        rival = previous or ready.filter(bot__name="house:greedy").first()
        super().__init__(data, initial={"a": bot.current, "b": rival})
        playing = Q(bot__current=F("pk")) & (Q(bot__owner=bot.owner) | Q(is_house=True))
        set_choices(self, "a", own)
        set_choices(self, "b", ready.filter(Q(bot=bot) | playing))


@login_required
def compare(request: SignedInRequest, name: str) -> HttpResponse:
    bot = own_bot(request, name)
    form = ComparisonForm(bot, post_data(request))
    if form.is_valid():
        with showing_refusals(form):
            return redirect(series.start_comparison(request.user, **form.cleaned_data))
    return render(request, "comparisons/new.html", {"bot": bot, "form": form, "most": MAX_MATCHES})


@login_required
def comparison(request: SignedInRequest, pk: int) -> HttpResponse:
    comparison = get_object_or_404(Comparison.objects.with_versions(), pk=pk, owner=request.user)
    matches = Match.objects.filter(for_comparison__comparison=comparison)
    context = {
        "comparison": comparison,
        "tally": comparison.tally,
        "matches": listing.latest_rows(matches, 10),
    }
    return render(request, "comparisons/comparison.html", context)


@require_POST
@login_required
def stop(request: SignedInRequest, pk: int) -> HttpResponse:
    series.stop_comparison(get_object_or_404(request.user.comparisons, pk=pk))
    return redirect("comparison", pk)


urlpatterns = [
    path("bots/<name>/compare/", compare, name="compare"),
    path("comparisons/<int:pk>/", comparison, name="comparison"),
    path("comparisons/<int:pk>/stop/", stop, name="stop-comparison"),
]
