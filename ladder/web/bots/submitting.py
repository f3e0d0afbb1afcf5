"""Pages for submitting a bot or a new version."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from bots.packages import RUNTIMES
from ladder.accounts.models import NAME_LENGTH, Account, Player
from ladder.matches.limits import ADJUSTABLE
from ladder.seasons import entries
from ladder.seasons.models import Ladder
from ladder.submissions import downloads, remote, uploads
from ladder.submissions.models import Bot
from ladder.web.bots.forms import PASTED_LENGTH, NameForm, NewBotForm, SourceForm, starter_text
from ladder.web.bots.views import own_bot
from ladder.web.forms import post_data, showing_refusals
from ladder.web.visitors import SignedInRequest
from ladder.workers.fleet import Fleet


@login_required
def submit(request: SignedInRequest) -> HttpResponse:
    ladders = Ladder.objects.filter(Q(owner=None) | Q(pk__in=request.user.invited_to.all()))
    if slug := request.GET.get("ladder", "").replace("\0", ""):
        ladders = Ladder.objects.filter(slug=slug)
    initial = {
        "name": _suggest_name(request.user),
        "code": starter_text("python"),
        "ladders": ladders,
    }
    form = NewBotForm(request.user, post_data(request), request.FILES or None, initial=initial)
    if form.is_valid():
        with showing_refusals(form):
            upload = form.upload()
            with transaction.atomic():
                bot = uploads.create_bot(request.user, form.cleaned_data["name"], upload)
                for ladder in form.cleaned_data["ladders"]:
                    entries.join_ladder(ladder, bot)
            return redirect(bot)
    return render(request, "bots/submit.html", {"form": form, "problem": Fleet().problem})


@login_required
def new_version(request: SignedInRequest, name: str) -> HttpResponse:
    bot = own_bot(request, name)
    initial = _initial_source(bot) if request.method != "POST" else None
    form = SourceForm(post_data(request), request.FILES or None, initial=initial)
    if form.is_valid():
        with showing_refusals(form):
            version = uploads.add_version(bot, form.upload())
            if version.was_sent_again:
                same = f"These are the files of version {version.number}"
                messages.info(request, f"{same}, so that version is used and no new one is made.")
            return redirect(bot)
    return render(request, "bots/submit.html", {"form": form, "bot": bot})


@login_required
def new_remote_bot(request: SignedInRequest) -> HttpResponse:
    form = NameForm(post_data(request))
    if form.is_valid():
        with showing_refusals(form):
            return redirect(remote.create_remote_bot(request.user, form.cleaned_data["name"]))
    return render(request, "bots/new_remote.html", {"form": form})


def starter_source(request: HttpRequest, language: str) -> HttpResponse:
    if language not in RUNTIMES:
        raise Http404
    return HttpResponse(starter_text(language), "text/plain; charset=utf-8")


def runtimes(request: HttpRequest) -> HttpResponse:
    return render(request, "bots/runtimes.html", {"fleet": Fleet(), "limits": ADJUSTABLE})


def _suggest_name(owner: Account) -> str:
    """Suggest an unused name, so that a class of students doesn't compete for the same few."""
    number = owner.bots.count() + 1
    ending = "-bot" if number == 1 else f"-bot{number}"
    name = owner.name[: NAME_LENGTH - len(ending)] + ending
    return "" if Player.objects.named(name).exists() else name


def _initial_source(bot: Bot) -> dict[str, str]:
    """The newest version's code, if it is one file that fits in the box."""
    if bot.newest is None:
        return {}
    package = downloads.unpack_source(bot.newest)
    code = package.files[package.entry]
    if len(package.files) > 1 or len(code) > PASTED_LENGTH:
        return {"language": package.language}
    return {"language": package.language, "code": code.decode("utf-8-sig", "replace")}
