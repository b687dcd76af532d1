"""A child signs in with her school's account. Its claims are hashed, looked up on the list and dropped."""

import logging
from functools import cached_property
from typing import Any

from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods, require_safe

from classroom.accounts.providers import hand_over
from classroom.joining.school_apps import app_of
from classroom.joining.vendors import vouched_for
from classroom.joining.views import welcome
from classroom.models import School, Student
from classroom.models.groups import MAY_PLAY
from classroom.models.school_keys import key_of

DISCOVERY_SECONDS = 3600
_PROVIDER_FAULTS = (OSError, KeyError, ValueError)
"""It cannot be reached, or its reply lacks something, or is no JSON. allauth lets some of these through."""

logger = logging.getLogger(__name__)


class _Adapter(OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    @cached_property
    def openid_config(self) -> Any:
        """allauth would fetch it twice for each child, and a whole school signs in at once."""
        key = f"discovery:{self.get_provider().server_url}"
        return cache.get_or_set(key, lambda: super(_Adapter, self).openid_config, DISCOVERY_SECONDS)


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest, school_id: int) -> HttpResponse:
    school = _school(school_id)
    if request.method != "POST":
        return _page(request, school)
    provider = _Adapter(request, str(school.pk)).get_provider()
    provider.oauth2_adapter_class = _Adapter
    try:
        return hand_over(request, provider.redirect(request, process="login"))
    except _PROVIDER_FAULTS as error:
        return failed(request, school.pk, error)


@require_safe
def callback(request: HttpRequest, provider_id: int) -> HttpResponse:
    """allauth comes back to `arrive` or `failed`, by way of `ProviderAdapter`."""
    view = OAuth2CallbackView.adapter_view(_Adapter(request, str(_school(provider_id).pk)))
    try:
        response: HttpResponse = view(request)
    except _PROVIDER_FAULTS as error:
        return failed(request, provider_id, error)
    return response


def arrive(request: HttpRequest, login: SocialLogin) -> HttpResponse:
    app, sent = login.provider.app, login.account.extra_data
    school = _school(int(app.provider_id))
    children = Student.objects.filter(MAY_PLAY, group__school=school).select_related("player")
    for kind, value in vouched_for(app.settings, sent.get("userinfo", {}) | sent.get("id_token", {})):
        if student := children.filter(school_keys__key=key_of(school.pk, kind, value)).first():
            return welcome(request, student, usually="games:today")
    return _page(request, school, "unknown", status=403)


def failed(request: HttpRequest, school_id: int, error: Exception | None) -> HttpResponse:
    """With no error she cancelled, went back, or came from a portal with no state. One tap mends that."""
    if error is None:
        return _page(request, _school(school_id))
    logger.error("School %d's provider did not sign a child in: %s", school_id, type(error).__name__)
    return _page(request, _school(school_id), "fault", status=502)


def _school(school_id: int) -> School:
    school = get_object_or_404(School, pk=school_id)
    if not app_of(school.pk).exists():
        raise Http404
    return school


def _page(request: HttpRequest, school: School, problem: str = "", status: int = 200) -> HttpResponse:
    context = {"school": school, "problem": problem}
    return render(request, "classroom/joining/school.html", context, status=status)
