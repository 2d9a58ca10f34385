from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.auth.views import LoginView
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import limits
from accounts.forms import PASSWORD_HELP, DeleteAccountForm, SignUpForm
from accounts.guests import current_user, guest_signed_in, user_leaving
from accounts.http import add_rules_error, get_or_post, post_data, show_form
from accounts.models import User
from rules.errors import RulesError


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        limits.SIGN_INS_BY_ADDRESS.spend(limits.address(request))
        name = self.get_form().fields["username"].to_python(request.POST.get("username"))
        limits.SIGN_INS_BY_NAME.spend(str(name).upper())
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        if (guest := current_user(self.request)) and guest.is_guest:
            with transaction.atomic():
                guest_signed_in.send(User, guest=guest, user=form.get_user())
        return super().form_valid(form)


@get_or_post
def sign_up(request: HttpRequest) -> HttpResponse:
    after = request.GET.get("next", "")
    after = after if url_has_allowed_host_and_scheme(after, None) and after.startswith("/") else "/"
    guest = current_user(request)
    if guest and not guest.is_guest:
        return redirect(after)
    if not settings.SIGN_UP_OPEN:
        raise PermissionDenied("Sign-up is closed on this server. Its host can make you an account.")
    # A copy, since a form that fails still writes on its instance.
    form = SignUpForm(post_data(request), instance=User.objects.get(pk=guest.pk) if guest else None)
    if form.is_valid():
        limits.NEW_PEOPLE.spend(limits.address(request))
        login(request, form.save())
        return redirect(after)
    return show_form(request, "accounts/sign_up.html", form, next=after)


@get_or_post
@login_required
def account(request: HttpRequest) -> HttpResponse:
    assert request.user.is_authenticated
    form = PasswordChangeForm(request.user, post_data(request))
    form.fields["new_password1"].help_text = PASSWORD_HELP
    if form.is_bound:
        limits.SIGN_INS_BY_NAME.spend(request.user.username.upper())
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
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
