from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from webapp.suggestions.models import Suggestion


@admin.register(Suggestion)
class SuggestionAdmin(ModelAdmin):
    list_display = ["kind", "summary", "entry", "state", "created_at"]
    list_filter = ["state", "kind", "base"]
    actions = ["mark_done", "decline"]
    readonly_fields = ["kind", "excerpt", "said", "comment", "entry", "sender", "created_at"]
    fields = [*readonly_fields, "state"]

    class Media:
        css = {"all": ["suggestions/suggestions.css"]}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.display(description=_("suggestion"))
    def summary(self, suggestion: Suggestion) -> str:
        parts = (("i", suggestion.excerpt), ("span", suggestion.said.partition("\n")[0]), ("b", suggestion.comment))
        return format_html_join("", '<p lang="ru"><{0}>{1}</{0}></p>', (part for part in parts if part[1]))

    @admin.display(description=_("sent by"))
    def sender(self, suggestion: Suggestion) -> str:
        """Not the usual link: a curator may not open a user's page."""
        return suggestion.author.get_full_name() if suggestion.author else "—"

    @admin.display(description=_("In the base"))
    def entry(self, suggestion: Suggestion) -> str:
        if suggestion.entity:
            url, text = reverse("admin:curation_entry", args=[suggestion.base, suggestion.entity]), _("Open the entry")
        else:
            url, text = reverse("admin:curation_entries", args=[suggestion.base]), _("Search the base")
        return format_html('<a class="text-primary-600 dark:text-primary-500" href="{}">{}</a>', url, text)

    @admin.action(description=_("Mark as fixed"), permissions=["change"])
    def mark_done(self, request: HttpRequest, chosen: QuerySet[Suggestion]) -> None:
        chosen.update(state=Suggestion.State.DONE)

    @admin.action(description=_("Decline"), permissions=["change"])
    def decline(self, request: HttpRequest, chosen: QuerySet[Suggestion]) -> None:
        chosen.update(state=Suggestion.State.DECLINED)
