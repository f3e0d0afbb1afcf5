"""Adding notifications to people's inboxes, marking them as read, and clearing them away."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from ladder.accounts.models import Account
from ladder.notifications.models import Kind, MailSettings, Notification
from ladder.realtime import pubsub

KEPT_DAYS = 90


def notify(
    account_ids: Iterable[int | None],
    kind: Kind,
    key: object,
    path: str,
    *,
    player_id: int | None = None,
    due_at: datetime | None = None,
    **data: object,
) -> None:
    """Call this in the transaction of what it announces. Nobody gets one kind and key twice.

    Ids that aren't those of open accounts, such as a guest's or a bot's, are left out.
    """
    told = Notification.objects.filter(account=OuterRef("pk"), kind=kind, key=str(key))
    accounts = Account.objects.filter(~Exists(told), pk__in=set(account_ids), is_active=True)
    recipients = list(accounts.values_list("pk", "mail_settings__kinds"))
    Notification.objects.bulk_create(
        (
            Notification(
                account_id=account_id,
                kind=kind,
                key=str(key),
                path=path,
                player_id=player_id,
                due_at=due_at,
                data=data,
                created_at=timezone.now(),
                awaits_mail=kind in (mailed_kinds or []),
            )
            for account_id, mailed_kinds in recipients
        ),
        ignore_conflicts=True,  # another process may be taking the same step
    )
    _publish([account_id for account_id, _ in recipients])


def mark_read(notifications: QuerySet[Notification]) -> None:
    unread = notifications.filter(read_at=None)
    if account_ids := list(unread.values_list("account", flat=True).distinct()):
        unread.update(read_at=timezone.now())
        _publish(account_ids)


def mark_outdated(path: str) -> None:
    """Stop calling anyone to a page, such as that of a challenge that has been cancelled."""
    mark_read(Notification.objects.filter(path=path))


def delete_old_notifications() -> None:
    Notification.objects.filter(created_at__lt=timezone.now() - timedelta(KEPT_DAYS)).delete()


def delete_notifications_of(account: Account) -> None:
    account.notifications.all().delete()
    MailSettings.objects.filter(account=account).delete()


def _publish(account_ids: list[int]) -> None:
    if account_ids:
        pubsub.publish(*map(pubsub.inbox_topic, account_ids))
