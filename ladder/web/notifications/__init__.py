"""The inbox, the stream that open pages follow, and the choice of mails."""

from django.urls import path

from ladder.web.notifications import inbox_views, mail_views, stream

urlpatterns = [
    path("notifications/", inbox_views.show_inbox, name="inbox"),
    path("notifications/read/", inbox_views.mark_read, name="read-notifications"),
    path("notifications/events/", stream.events, name="notification-events"),
    path("notifications/mail/", mail_views.choose_mail, name="mail-settings"),
    path("notifications/mail/stop/<slug:code>/", mail_views.stop_mail, name="stop-mail"),
]
