"""The inbox, and marking what is in it as read."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from ladder.accounts.models import Account
from ladder.notifications import inbox
from ladder.notifications.wording import describe
from ladder.web.forms import post_data
from ladder.web.paging import newest_first
from ladder.web.visitors import SignedInRequest


@never_cache
@login_required
def show_inbox(request: SignedInRequest) -> HttpResponse:
    """Its button marks only what the page showed, and not what has come since."""
    own = request.user.notifications
    if form := post_data(request):
        inbox.mark_read(own.filter(pk__lte=max(_ids(form.getlist("newest")), default=0)))
        return redirect("inbox")
    page = newest_first(request, own.with_players())
    context = {
        "page": page,
        "items": [(each, describe(each)) for each in page.rows],
        "has_unread": own.unread().exists(),
        "kept_days": inbox.KEPT_DAYS,
    }
    return render(request, "notifications/inbox.html", context)


@require_POST
def mark_read(request: HttpRequest) -> HttpResponse:
    """For the script of any page, whose session may have ended."""
    if isinstance(request.user, Account):
        inbox.mark_read(request.user.notifications.filter(pk__in=_ids(request.POST.getlist("id"))))
    return HttpResponse(status=204)


def _ids(texts: list[str]) -> list[int]:
    return [int(text) for text in texts if text.isdecimal() and len(text) < 19]
