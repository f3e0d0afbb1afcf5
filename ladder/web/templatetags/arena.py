"""Filters and tags that every template has."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from ladder.accounts.models import GUEST_NAME_LENGTH, Player
from ladder.matches.listing import seat_names
from ladder.matches.models import Match, Seat
from ladder.seasons.models import PROVISIONAL_MATCHES, Entry, FinalStanding
from ladder.web import links
from ladder.web.visitors import visitor_players

register = template.Library()


@register.filter
def whole(number: float) -> str:
    return f"{number:.0f}"


@register.filter
def signed(number: float, decimals: int = 0) -> str:
    """A number with its sign, using the typographic minus."""
    rounded = round(number, decimals)
    return f"{rounded:+.{decimals}f}".replace("-", "−") if rounded else f"{0:.{decimals}f}"


@register.filter
def linked(player: Player) -> SafeString:
    """A player's name, leading to their page if they have one."""
    if player.is_nameless:
        return format_html('<span class="quiet">{}</span>', player.display_name)
    return format_html('<a href="{}">{}</a>', player.get_absolute_url(), player.name)


@register.filter
def name_at(seat: Seat, match: Match) -> str:
    return seat_names(match)[seat.number]


@register.filter
def rating(entry: Entry | FinalStanding) -> SafeString:
    number = format_html("<strong>{}</strong>", whole(entry.rating))
    if not entry.is_provisional:
        return number
    title = f"Provisional: fewer than {PROVISIONAL_MATCHES} matches"
    return format_html('{}<abbr class="quiet" title="{}">?</abbr>', number, title)


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, url: str, label: str) -> SafeString:
    is_here = "request" in context and context["request"].path.startswith(url)
    link = '<a href="{}" aria-current="page">{}</a>' if is_here else '<a href="{}">{}</a>'
    return format_html(link, url, label)


@register.simple_tag(takes_context=True)
def url_and_back(context: template.Context, name: str) -> str:
    """The address of the sign-in or sign-up page, which then leads back to this one."""
    page = links.page_after_signing_in(context["request"]) if "request" in context else None
    return links.with_next(reverse(name), page) if page else reverse(name)


@register.simple_tag(takes_context=True)
def previous_page(context: template.Context) -> str:
    return links.previous_page(context["request"])


@register.simple_tag(takes_context=True)
def guest_name_input(context: template.Context) -> dict[str, object]:
    """The input's limit and value: what a refused form held, or else the guest's name."""
    request = context["request"]
    saved = next((player.guest_name for player in visitor_players(request)), "")
    return {"value": request.POST.get("guest_name", saved), "limit": GUEST_NAME_LENGTH}


_OUTCOMES = {
    "queued": "Waiting to begin.",
    "running": "Being played.",
    "aborted": "Aborted, with no result.",
    "draw": "A draw.",
    "target": "{winner} won.",
    "single": "{winner} went out first.",
    "round-limit": "{winner} was ahead after 100 rounds.",
    "forfeit": "{winner} won: {loser} forfeited ({cause}).",
    "no-show": "{winner} won: {loser} didn’t come to the table.",
    "resigned": "{winner} won: {loser} resigned.",
    "timeout": "{winner} won: {loser} ran out of time.",
}


@register.filter
def outcome(match: Match) -> str:
    """How a match stands or ended, in a sentence."""
    if match.winner is None:
        return _OUTCOMES.get(match.status, _OUTCOMES["draw"])
    names = seat_names(match)
    winner, loser = names[match.winner], names[1 - match.winner]
    reason = "no-show" if match.is_no_show else match.reason
    return _OUTCOMES[reason].format(winner=winner, loser=loser, cause=match.cause)
