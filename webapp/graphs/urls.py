from django.urls import include, path, re_path
from rest_framework.routers import SimpleRouter

from webapp.curation.api.views import BaseViewSet
from webapp.graphs import api, sparql, views

router = SimpleRouter()
router.register("graphs", api.GraphViewSet, "graph")
router.register("graph-imports", api.GraphImportViewSet, "graph-import")

_in_base = [
    path("sparql/", sparql.Sparql.as_view(), name="sparql"),
    path(
        "sparql", sparql.Sparql.as_view(schema=None)
    ),  # As endpoints are usually written. A redirect would lose a POST.
    path("node/", api.Node.as_view(), name="node"),
    path("remote/", api.RemoteViewSet.as_view({"get": "retrieve", "put": "update", "delete": "destroy"})),
    *router.urls,
]

app_name = "graphs"
urlpatterns = [
    path("entity/", views.entity, name="entity"),
    re_path(f"^api/v1/bases/(?P<base>{BaseViewSet.lookup_value_regex})/", include(_in_base)),
]
