"""Signing up and in, one's own account, and people's profiles."""

from django.contrib.auth import views as auth
from django.urls import path

from ladder.web.accounts import email_views, guest_name, password_views, views

urlpatterns = [
    path("sign-up/", views.sign_up, name="sign-up"),
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("account/", email_views.account, name="account"),
    path("account/email/<token>/", email_views.confirm_email, name="confirm-email"),
    path("account/export/", views.export_account, name="export-account"),
    path("account/password/", password_views.change_password, name="change-password"),
    path("account/delete/", views.delete_account, name="delete-account"),
    path("account/trusted/<int:pk>/stop/", views.stop_trusting, name="stop-trusting"),
    path("account/tokens/", views.manage_tokens, name="tokens"),
    path("account/tokens/<int:pk>/revoke/", views.revoke_token, name="revoke-token"),
    path("reset/", password_views.forgot_password, name="forgot-password"),
    path("reset/<uidb64>/<token>/", password_views.ChoosePassword.as_view(), name="reset-password"),
    path("guest/name/", guest_name.save_guest_name, name="guest-name"),
    path("people/<name>/", views.person, name="person"),
]
