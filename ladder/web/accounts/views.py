"""The account pages."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm, PasswordResetForm
from django.contrib.auth.views import PasswordResetConfirmView, PasswordResetView
from django.contrib.messages.views import SuccessMessageMixin
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from ladder.accounts import introductions, names, tokens
from ladder.accounts.models import Account
from ladder.matches import listing
from ladder.matches.models import Match
from ladder.ops import deletion
from ladder.rates import check_rate
from ladder.seasons import standings
from ladder.web.accounts.forms import DeletionForm, EmailForm, SignUpForm, TokenForm
from ladder.web.forms import posted, showing_refusals
from ladder.web.visitors import SignedIn

BOTS_SHOWN = 100  # retired ones have no limit, and come last


def sign_up(request: HttpRequest) -> HttpResponse:
    form = SignUpForm(posted(request))
    if form.is_valid():
        with showing_refusals(form):
            account = admit(request, form)
            onward = request.GET.get("next", "")
            is_ours = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
            return redirect(onward if is_ours else account)
    return render(request, "accounts/sign_up.html", {"form": form})


def admit(request: HttpRequest, form: Form) -> Account:
    """Make the account that a valid sign-up form asks for, and sign it in."""
    _check_rate(request, "sign-ups")
    account = names.sign_up(*(form.cleaned_data[field] for field in ("name", "password", "email")))
    auth.login(request, account, backend="django.contrib.auth.backends.ModelBackend")
    return account


def person(request: HttpRequest, name: str) -> HttpResponse:
    account = get_object_or_404(Account.objects.named(name), is_active=True)
    context = {
        "person": account,
        "places": standings.places_of(account),
        "bots": account.bots.select_related("current").order_by("state", "name")[:BOTS_SHOWN],
        "ladders": account.ladders.order_by("name"),
        "matches": listing.latest(Match.objects.played_by(account), 10),
    }
    return render(request, "accounts/person.html", context)


@login_required
def account(request: SignedIn) -> HttpResponse:
    form = EmailForm(posted(request), instance=request.user)
    if form.is_valid():
        form.save()
        messages.success(request, "Your email address is saved.")
        return redirect("account")
    trusted = request.user.introductions.filter(may_reset=True).select_related("to")
    return render(request, "accounts/account.html", {"form": form, "trusted": trusted})


@require_POST
@login_required
def stop_trusting(request: SignedIn, pk: int) -> HttpResponse:
    owner = get_object_or_404(request.user.introductions, pk=pk).to
    introductions.introduce(request.user, owner, may_reset=False)
    messages.success(request, f"{owner} can no longer reset your password.")
    return redirect("account")


@login_required
def change_password(request: SignedIn) -> HttpResponse:
    form = PasswordChangeForm(request.user, posted(request))
    if form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed, and other browsers are signed out.")
        return redirect("account")
    return render(request, "accounts/change_password.html", {"form": form})


class ForgotPassword(SuccessMessageMixin[PasswordResetForm], PasswordResetView):
    template_name = "accounts/forgot_password.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_email.txt"
    success_url = reverse_lazy("sign-in")
    success_message = "If an account has that address, a link is on its way to it."

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        _check_rate(self.request, "password resets")
        # The operator's word for the address is better than a Host header's.
        site = urlsplit(settings.ARENA_URL or self.request.build_absolute_uri())
        self.extra_email_context = {"site": f"{site.scheme}://{site.netloc}"}
        return super().form_valid(form)


class ChoosePassword(SuccessMessageMixin[Form], PasswordResetConfirmView):
    template_name = "accounts/reset_password.html"
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed, and you are signed in."


@login_required
def delete_account(request: SignedIn) -> HttpResponse:
    form = DeletionForm(request.user, posted(request))
    if form.is_valid():
        deletion.delete_account(request.user)
        auth.logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})


@never_cache
@login_required
def manage_tokens(request: SignedIn) -> HttpResponse:
    form, secret = TokenForm(request.user, posted(request)), None
    if form.is_valid():
        with showing_refusals(form):
            secret = tokens.issue(request.user, **form.cleaned_data)
            form = TokenForm(request.user)
    own = request.user.tokens.select_related("plays_as").order_by("-pk")
    context = {"form": form, "secret": secret, "tokens": own}
    return render(request, "accounts/tokens.html", context)


@require_POST
@login_required
def revoke_token(request: SignedIn, pk: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, pk=pk)
    token.delete()
    messages.success(request, f"The token “{token.name}” no longer works.")
    return redirect("tokens")


def _check_rate(request: HttpRequest, what: str) -> None:
    limit = settings.ARENA_SIGN_UPS_PER_HOUR
    check_rate(f"{what} from one address", request.META["REMOTE_ADDR"], limit=limit, seconds=3600)
