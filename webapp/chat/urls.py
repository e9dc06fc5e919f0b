from django.urls import path

from webapp.chat import api, completions, views

app_name = "chat"
_API = "api/v1/chat/"
urlpatterns = [
    path("chat/", views.chat, name="new"),
    path("chat/memory/", views.memory, name="memory"),
    path("chat/<uuid:pk>/", views.chat, name="conversation"),
    path("chat/<uuid:pk>/delete/", views.delete, name="delete"),
    path("chat/<uuid:pk>/<int:number>/complaints/", views.complain, name="complain"),
    path(f"{_API}conversations/", api.Conversations.as_view()),
    path(f"{_API}conversations/<uuid:pk>/", api.OneConversation.as_view()),
    path(f"{_API}conversations/<uuid:pk>/messages/", api.Messages.as_view()),
    path(f"{_API}conversations/<uuid:pk>/messages/<int:number>/complaints/", api.Complaints.as_view()),
    path(f"{_API}attributes/", api.Attributes.as_view()),
    path(f"{_API}attributes/<int:pk>/", api.OneAttribute.as_view()),
    path("v1/chat/completions", completions.Completions.as_view()),
    path("v1/models", completions.Models.as_view()),
    path("v1/models/<path:model>", completions.OneModel.as_view()),
    path("v1/<path:rest>", completions.Elsewhere.as_view()),
]
