"""The admin's sidebar, which its first page repeats with a line about each section."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from webapp.curation.pages.common import curator
from webapp.suggestions.models import Suggestion


def groups(request: HttpRequest) -> list[dict[str, Any]]:
    """In the shape of the theme's SIDEBAR["navigation"]."""
    if not request.user.is_staff:
        return []
    waiting = Suggestion.objects.filter(state=Suggestion.State.OPEN).count()
    sections = {
        _("Knowledge"): [
            (
                "store_knowledgebase",
                "menu_book",
                _("Entries and facts"),
                _("Edit the bases, add documents and graphs."),
            ),
            ("suggestions_suggestion", "feedback", _("Suggestions"), _("What users found wrong or missing.")),
            ("graph_patternset", "quiz", _("Question patterns"), _("Teach Svod a new way of asking.")),
            ("scenarios_storedscenario", "forum", _("Scenarios"), _("Scripted dialogues for the chat.")),
        ],
        _("Manage"): [
            ("accounts_user", "group", _("Users"), _("Give out accounts, roles and new passwords.")),
            ("essays_rubric", "checklist", _("Rubrics"), _("How essays are scored.")),
            ("jobs_worker", "monitor_heart", _("Workers and queues"), _("What runs, what waits and what failed.")),
        ],
    }
    menu: list[dict[str, Any]] = [
        {"items": [{"title": _("Return to site"), "icon": "arrow_back", "link": reverse("home"), "active": False}]}
    ]
    for heading, rows in sections.items():
        items = [
            {
                "title": title,
                "icon": icon,
                "about": about,
                "link": reverse(f"admin:{model}_changelist"),
                "badge": waiting if model == "suggestions_suggestion" else 0,
            }
            for model, icon, title, about in rows
            if curator(request).has_module_perms(model.partition("_")[0])
        ]
        if items:
            menu.append({"title": heading, "items": items})
    return menu
