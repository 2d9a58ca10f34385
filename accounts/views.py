from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.auth.views import LoginView
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts import limits, sign_in_limits
from accounts.forms import NAME_TAKEN, PASSWORD_HELP, DeleteAccountForm, SignUpForm
from accounts.guests import current_user, guest_signed_in, user_leaving
from accounts.http import add_rules_error, get_or_post, local_path, post_data, previous_page, show_form
from accounts.models import User
from accounts.sessions import sign_out_elsewhere
from rules.errors import RulesError


def _page_to_return_to(request: HttpRequest) -> str:
    """The one that the link names, or else the one that the link was on."""
    path = local_path(request, request.POST.get("next") or request.GET.get("next", "")) or previous_page(request)
    if not path or path.startswith((reverse("sign-in"), reverse("sign-up"))):
        return reverse("home")
    return path


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"

    def get_redirect_url(self, request: HttpRequest | None = None) -> str:
        return _page_to_return_to(self.request)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        username = form.fields["username"].to_python(request.POST.get("username")) or ""
        allowances = sign_in_limits.allowances(request, username[:1000])
        for limit, who in allowances:
            limit.spend(who)  # before the check, so that guesses sent together cannot outrun the count
        if not form.is_valid():
            return self.form_invalid(form)
        for limit, who in allowances:
            limit.give_back(who)
        return self.form_valid(form)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        sign_in_limits.remember_address(self.request, form.get_user())
        if (guest := current_user(self.request)) and guest.is_guest:
            with transaction.atomic():
                guest_signed_in.send(User, guest=guest, user=form.get_user())
        return super().form_valid(form)


def _save_account(form: SignUpForm) -> User | None:
    try:
        with transaction.atomic():
            return form.save()
    except IntegrityError:  # someone else took the name after the form was checked
        form.add_error("username", NAME_TAKEN)
        return None


@get_or_post
def sign_up(request: HttpRequest) -> HttpResponse:
    guest, next_page = current_user(request), _page_to_return_to(request)
    if guest and not guest.is_guest:
        return redirect(next_page)
    if not settings.SIGN_UP_OPEN:
        raise PermissionDenied("Sign-up is closed on this server. Its host can make you an account.")
    # A copy, since a form that fails still writes on its instance.
    form = SignUpForm(post_data(request), instance=User.objects.get(pk=guest.pk) if guest else None)
    if form.is_valid():
        if not guest:
            limits.NEW_PEOPLE.spend(limits.address(request))
        if user := _save_account(form):
            sign_in_limits.remember_address(request, user)
            if guest:
                # Signing in afresh would also put the forms in their other tabs out of date.
                update_session_auth_hash(request, user)
            else:
                login(request, user)
            return redirect(next_page)
    return show_form(request, "accounts/sign_up.html", form, next=next_page)


@get_or_post
@login_required
def account(request: HttpRequest) -> HttpResponse:
    assert request.user.is_authenticated
    form = PasswordChangeForm(request.user, post_data(request))
    form.fields["new_password1"].help_text = PASSWORD_HELP
    if form.is_bound:
        limits.PASSWORD_CHANGES.spend(request.user.pk)
    if form.is_valid():
        sign_out_elsewhere(user=form.save(), but=request.session.session_key)
        update_session_auth_hash(request, request.user)
        messages.success(request, "Your password is changed. Your other devices will ask for the new one.")
        return redirect("account")
    return show_form(request, "accounts/account.html", form)


@get_or_post
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    form = DeleteAccountForm(post_data(request))
    if form.is_valid():
        try:
            with transaction.atomic():
                user_leaving.send(User, user=request.user)
                request.user.delete()
        except RulesError as error:
            add_rules_error(form, error)
        else:
            logout(request)
            messages.success(request, "Your data is deleted.")
            return redirect("home")
    return show_form(request, "accounts/delete.html", form)
