"""The Django admin: lists to look things up in, and an operator's few actions."""

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.views.generic import RedirectView

from ladder.ops.admin import lists

__all__ = ["auth_admin", "lists"]

admin.site.site_header = admin.site.site_title = "Crapette Arena"
admin.site.index_title = "Operating the site"
admin.site.index_template = "status/admin_index.html"
# The admin's own form would save the whole account, and wouldn't mention its tokens.
admin.site.password_change = RedirectView.as_view(pattern_name="change-password")  # type: ignore[method-assign, assignment]
admin.site.disable_action("delete_selected")
admin.site.unregister(Group)  # which `auth_admin` registers, though no page here fills a group
