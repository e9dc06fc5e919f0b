from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from kbqa.command import COMMAND
from webapp.accounts import views

sign_in = LoginView.as_view(template_name="accounts/login.html", extra_context={"command": COMMAND})
urlpatterns = [
    path("login/", sign_in, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", views.show_account, name="account"),
    path("account/password/", views.ChangePassword.as_view(), name="password-change"),
    path("account/tokens/<int:pk>/revoke/", views.revoke_token, name="token-revoke"),
]
