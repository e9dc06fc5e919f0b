from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView
from django.views.i18n import set_language

admin.autodiscover()

urlpatterns = [
    path("", include("webapp.desk.urls")),
    path("", include("webapp.accounts.urls")),
    path("", include("webapp.asking.urls")),
    path("", include("webapp.chat.urls")),
    path("", include("webapp.linking.urls")),
    path("", include("webapp.summaries.urls")),
    path("", include("webapp.documents.urls")),
    path("api/v1/", include("webapp.api.urls")),
    path("api/v1/", include("webapp.curation.api.urls")),
    path("", include("webapp.graphs.urls")),
    path("", include("webapp.operating.urls")),
    path("language/", set_language, name="set_language"),
    path("admin/login/", RedirectView.as_view(pattern_name="login", query_string=True)),
    path("admin/", admin.site.urls),
]
handler400 = "webapp.operating.errors.bad_request"
handler500 = "webapp.operating.errors.server_error"
