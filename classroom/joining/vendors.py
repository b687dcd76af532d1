"""The OpenID Connect providers that schools use, and which of each one's claims can be believed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from classroom.models import SchoolKey


@dataclass(frozen=True)
class Vendor:
    issuer: str
    scope: tuple[str, ...]
    tenant_claim: str = ""
    """One issuer serves every school, so this must name ours."""
    role_claim: str = ""
    """It must say "student", since a teacher's number could be a child's too."""
    id_claim: str = ""
    verified_claim: str = "email_verified"
    allauth: Mapping[str, Any] = field(default_factory=dict)


# On a shared device, the last child's account must not be taken for granted.
_ASK_WHO = {"auth_params": {"prompt": "select_account"}, "oauth_pkce_enabled": True}

VENDORS = {
    "google": Vendor("https://accounts.google.com", ("openid", "email"), "hd", allauth=_ASK_WHO),
    # Entra sends no email_verified, and `tid` and `oid` only with the profile.
    "microsoft": Vendor(
        "https://login.microsoftonline.com/{tenant}/v2.0",
        ("openid", "email", "profile"),
        "tid",
        id_claim="oid",
        verified_claim="xms_edov",
        allauth=_ASK_WHO,
    ),
    "clever": Vendor(
        "https://clever.com",
        ("openid",),
        "district",
        "user_type",
        "sub",
        allauth={"token_auth_method": "client_secret_basic"},
    ),
    "classlink": Vendor(
        "https://launchpad.classlink.com",
        ("openid", "profile", "oneroster"),
        "classLink_tenant_id",
        "classLink_role",
        "classLink_sourcedId",
    ),
    # Only the four above are known to put every claim in the ID token.
    "other": Vendor("", ("openid", "email"), allauth={"fetch_userinfo": True, "oauth_pkce_enabled": True}),
}


def app_settings(name: str, tenant: str = "", issuer: str = "", id_claim: str = "") -> dict[str, Any]:
    """For allauth's `SocialApp`, which is hidden so that adults are not offered it."""
    vendor = VENDORS[name]
    theirs = {
        "server_url": (issuer or vendor.issuer.format(tenant=tenant)).rstrip("/"),
        "scope": [*vendor.scope, *(["profile"] if id_claim and "profile" not in vendor.scope else [])],
        "hidden": True,
        "fetch_userinfo": False,
    }
    return theirs | dict(vendor.allauth) | {"vendor": name, "tenant": tenant, "id_claim": id_claim}


def vouched_for(settings: Mapping[str, Any], claims: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The kinds and values by which this account may be looked for on the school's list, the surest first."""
    vendor = VENDORS[settings["vendor"]]

    def says(claim: str, value: str) -> bool:
        return not claim or str(claims.get(claim)).casefold() == value.casefold()

    if not (says(vendor.tenant_claim, settings["tenant"]) and says(vendor.role_claim, "student")):
        return []
    found = {
        SchoolKey.Kind.ID: claims.get(settings["id_claim"] or vendor.id_claim),
        SchoolKey.Kind.ADDRESS: claims.get("email") if says(vendor.verified_claim, "true") else None,
    }
    return [(kind, str(value)) for kind, value in found.items() if value]
