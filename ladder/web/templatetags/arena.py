"""Filters and tags that every template has."""

from datetime import UTC, datetime, timedelta

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timesince, timeuntil

from ladder.accounts.models import Player
from ladder.matches.listing import Side
from ladder.matches.models import Match, Seat
from ladder.ratings.ranking import StandingsRow
from ladder.seasons.models import PROVISIONAL_MATCHES, Entry, FinalStanding
from ladder.web import next_page

register = template.Library()


@register.filter
def whole(number: float) -> str:
    return f"{number:.0f}"


@register.filter
def signed(number: float, decimals: int = 0) -> str:
    """A change, with a plus or a true minus."""
    rounded = round(number, decimals)
    return f"{rounded:+.{decimals}f}".replace("-", "−") if rounded else f"{0:.{decimals}f}"


@register.filter
def linked(player: Player) -> SafeString:
    """A player's name, leading to their page if they have one."""
    if player.is_nameless:
        return format_html('<span class="quiet">{}</span>', player.name)
    return format_html('<a href="{}">{}</a>', player.get_absolute_url(), player.name)


@register.filter
def seated(seat: Seat | Side, with_version: bool = False) -> SafeString:
    """Who is in a seat. A filter, since a list has 80 of them and an include is slow."""
    name = linked(seat.player)
    if seat.version_number is None and seat.player.is_bot:
        return format_html('{} <span class="badge">remote</span>', name)
    if seat.version_number and with_version:
        return format_html('{} <span class="badge">v{}</span>', name, seat.version_number)
    return name


@register.filter
def rating(entry: Entry | StandingsRow | FinalStanding) -> SafeString:
    why = f"Provisional: fewer than {PROVISIONAL_MATCHES} matches"
    doubt = f'<abbr class="quiet" title="{why}">?</abbr>'
    figure = f"<strong>{whole(entry.rating)}</strong>"
    return mark_safe(figure + doubt if entry.is_provisional else figure)


@register.filter
def form_strip(form: str) -> str:
    """A mark for each W, D and L."""
    marks = mark_safe("".join(f'<i class="{result}"></i>' for result in form if result in "WDL"))
    strip = '<span class="form-strip" role="img" aria-label="{}">{}</span>'
    return form and format_html(strip, f"Latest results, oldest first: {' '.join(form)}", marks)


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, url: str, label: str) -> SafeString:
    is_here = "request" in context and context["request"].path.startswith(url)
    link = '<a href="{}" aria-current="page">{}</a>' if is_here else '<a href="{}">{}</a>'
    return format_html(link, url, label)


@register.simple_tag(takes_context=True)
def url_and_back(context: template.Context, name: str) -> str:
    """The address of the sign-in or sign-up page, which then leads back to this one."""
    page = next_page.page_after_signing_in(context["request"]) if "request" in context else None
    return next_page.with_next(reverse(name), page) if page else reverse(name)


@register.simple_tag(takes_context=True)
def previous_page(context: template.Context) -> str:
    return next_page.previous_page(context["request"])


@register.filter
def roughly(moment: datetime) -> str:
    """How long ago or how soon, in one unit."""
    ahead = moment - timezone.now()
    if abs(ahead) < timedelta(minutes=1):
        return "in a moment" if ahead > timedelta() else "just now"
    if ahead > timedelta():
        return f"in {timeuntil(moment, depth=1)}"
    return f"{timesince(moment, depth=1)} ago"


@register.filter
def when(moment: datetime) -> SafeString:
    """Roughly when, with the exact time for whoever points at it."""
    exact = f"{moment.astimezone(UTC):%d %b %Y, %H:%M}".removeprefix("0")
    attributes = f'datetime="{moment.isoformat()}" title="{exact} UTC"'
    return mark_safe(f"<time {attributes}>{roughly(moment)}</time>")


_OUTCOMES = {
    "queued": "Waiting to begin.",
    "running": "Being played.",
    "aborted": "Aborted, with no result.",
    "draw": "A draw.",
    "target": "{winner} won.",
    "single": "{winner} went out first.",
    "round-limit": "{winner} was ahead after 100 rounds.",
    "forfeit": "{winner} won: {loser} forfeited ({cause}).",
    "resigned": "{winner} won: {loser} resigned.",
    "timeout": "{winner} won: {loser} ran out of time.",
}


@register.filter
def outcome(match: Match) -> str:
    """How a match stands or ended, in a sentence."""
    if match.winner is None:
        return _OUTCOMES.get(match.status, _OUTCOMES["draw"])
    names = [seat.player.name for seat in match.seats.all()]
    winner, loser = names[match.winner], names[1 - match.winner]
    return _OUTCOMES[match.reason].format(winner=winner, loser=loser, cause=match.cause)
