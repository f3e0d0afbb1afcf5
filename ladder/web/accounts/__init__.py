"""Signing up and in, one's own account, and people's profiles."""

from django.contrib.auth import views as auth
from django.urls import path

from ladder.web.accounts import forms, views

urlpatterns = [
    path("sign-up/", views.sign_up, name="sign-up"),
    path(
        "sign-in/",
        auth.LoginView.as_view(template_name="accounts/sign_in.html", form_class=forms.SignInForm),
        name="sign-in",
    ),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("account/", views.account, name="account"),
    path("account/password/", views.change_password, name="change-password"),
    path("account/delete/", views.delete_account, name="delete-account"),
    path("account/trusted/<int:pk>/stop/", views.stop_trusting, name="stop-trusting"),
    path("account/tokens/", views.manage_tokens, name="tokens"),
    path("account/tokens/<int:pk>/revoke/", views.revoke_token, name="revoke-token"),
    path("reset/", views.ForgotPassword.as_view(), name="forgot-password"),
    path("reset/<uidb64>/<token>/", views.ChoosePassword.as_view(), name="reset-password"),
    path("people/<name>/", views.person, name="person"),
]
