"""A notification in words. Times are in the active zone."""

from typing import NamedTuple

from ladder.local_times import format_time
from ladder.notifications.models import Kind, Notification


class Wording(NamedTuple):
    title: str
    detail: str


# By kind, and by the `outcome` in the data of those that have one.
_WORDINGS: dict[tuple[str, str | None], tuple[str, str]] = {
    (Kind.MATCH_READY, "paired"): (
        "Your match is ready",
        "Sit down by {due}, to play {player} in {tournament}.",
    ),
    (Kind.MATCH_READY, "accepted"): (
        "Your match is ready",
        "Sit down by {due}. {player} has accepted your challenge.",
    ),
    (Kind.MATCH_READY, "waiting"): ("{player} is waiting at your table", "Sit down by {due}."),
    (Kind.EVENT_SOON, None): ("{tournament} starts soon", "It starts on {due}."),
    (Kind.EVENT_MOVED, "scheduled"): ("{tournament} has moved", "It now starts on {due}."),
    (Kind.EVENT_MOVED, "unscheduled"): (
        "{tournament} has moved",
        "It now starts when its organiser says so.",
    ),
    (Kind.EVENT_CANCELLED, None): ("{tournament} is cancelled", "Its page says why."),
    (Kind.CHALLENGE, None): ("{player} challenges you", "Answer by {due}."),
    (Kind.INVITATION, None): ("You are invited to {ladder}", "{player} has invited you to join."),
    (Kind.TRIAL, "passed"): ("{player} passed its trial", "Version {version} is ready to play."),
    (Kind.TRIAL, "failed"): ("{player} didn’t pass its trial", "See why version {version} failed."),
    (Kind.COMPARISON, "a"): ("{a} is the stronger", "It was compared with {b}."),
    (Kind.COMPARISON, "promoted"): ("{a} is the stronger", "It has taken over from {b}."),
    (Kind.COMPARISON, "b"): ("{b} is the stronger", "It was compared with {a}."),
    (Kind.COMPARISON, "equal"): ("Neither is clearly stronger", "{a} was compared with {b}."),
    (Kind.COMPARISON, "undecided"): ("There is no verdict", "{a} was compared with {b}."),
    (Kind.BENCHED, None): ("{player} was benched", "It has stopped playing. Its page says why."),
}


def describe(notification: Notification) -> Wording:
    due = notification.due_at and format_time(notification.due_at, "j M, H:i")
    facts = {**notification.data, "player": notification.player, "due": due}
    title, detail = _WORDINGS[notification.kind, notification.data.get("outcome")]
    return Wording(title.format_map(facts), detail.format_map(facts))
