from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as BaseUserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from kbqa.store.textformat import fold
from webapp.accounts.models import User

admin.site.unregister(Group)


@admin.register(User)
class UserAdmin(BaseUserAdmin, ModelAdmin):
    form = UserChangeForm
    add_form = UserCreationForm
    add_form_template = "admin/change_form.html"  # Django's own promises a second step with more options.
    change_password_form = AdminPasswordChangeForm
    list_display = ["username", "full_name", "role", "is_active", "last_login"]
    list_filter = ["role", "is_active"]
    search_fields = ["username", "full_name"]
    filter_horizontal = []
    fieldsets = [(None, {"fields": ["username", "full_name", "role", "is_active", "password_link"]})]
    add_fieldsets = [(None, {"fields": ["username", "full_name", "role", "password1", "password2"]})]

    @admin.display(description=_("Password"))
    def password_link(self, user: User) -> str:
        url = reverse("admin:auth_user_password_change", args=[user.pk])
        return format_html('<a class="text-link" href="{}">{}</a>', url, _("Set a new password"))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """The counts say what goes with a teacher. A list would be hundreds of ids."""
        _ids, *rest = super().get_deleted_objects(objs, request)
        return [user.get_full_name() for user in objs], *rest

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[User], search_term: str) -> tuple[Any, bool]:
        """In Python: SQLite, and PostgreSQL in the C locale, know no case beyond ASCII."""
        if words := fold(search_term).split():
            rows = queryset.values_list("pk", *self.search_fields)
            found = [pk for pk, *names in rows if all(word in fold(" ".join(names)) for word in words)]
            queryset = queryset.filter(pk__in=found)
        return queryset, False

    # An admin cannot demote, block or delete themselves, so one admin always remains.
    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["password_link", *(["role", "is_active"] if obj == request.user else [])]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj != request.user and super().has_delete_permission(request, obj)
