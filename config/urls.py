from django.urls import include, path

from classroom.joining import school_accounts
from classroom.privacy.review import review
from classroom.privacy.views import privacy
from config import admin
from config.manifest import manifest

handler400 = "config.errors.bad_request"
handler500 = "config.errors.server_error"

urlpatterns = [
    path("", include("games.urls")),
    path("", include("classroom.urls")),
    path("accounts/", include("classroom.accounts.urls")),
    # allauth asks for it by this name, outside any namespace.
    path("join/school/<int:provider_id>/callback/", school_accounts.callback, name="openid_connect_callback"),
    path("privacy/", privacy, name="privacy"),
    path("privacy/review/", review, name="privacy-review"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("admin/", admin.site.urls),
]
