"""A Django site with PyPI's django-otp-webauthn, set up as that package's quick start says."""

import socketserver
import threading
from wsgiref import simple_server

import django
from django.conf import settings
from web import PAGE

REGISTER = """<template id=passkey-registration-available-template>
<div><button type=button id=passkey-register-button>Register</button>
<div id=passkey-register-status-message></div></div>
</template><template id=passkey-registration-unavailable-template><p>No passkeys</p></template>
<span id=passkey-registration-placeholder></span>{% render_otp_webauthn_register_scripts %}"""
SIGN_IN = """<form method=post style="margin: 100px 60px"><h1>Sign in</h1><label for=name>Username</label><br>
<input id=name name=username autocomplete=username style="width: 240px; padding: 8px"><p>
<span id=passkey-verification-placeholder></span><template id=passkey-verification-available-template>
<button type=button id=passkey-verification-button>Use a Passkey</button>
<div id=passkey-verification-status-message></div>
</template><template id=passkey-verification-unavailable-template><p>No passkeys</p></template>
{% render_otp_webauthn_auth_scripts username_field_selector="input[name='username']" %}</form>"""
urlpatterns = []


class Server(socketserver.ThreadingMixIn, simple_server.WSGIServer):
    daemon_threads = True


class QuietHandler(simple_server.WSGIRequestHandler):
    def log_message(self, *arguments):
        pass


def serve_django(desktop, site):
    """Returns the origin. /register signs zoe in, /login signs her out, and `site` drives every page."""
    server = desktop.enter_context(Server(("127.0.0.1", 0), QuietHandler))
    origin = f"http://django.localhost:{server.server_port}"
    settings.configure(
        SECRET_KEY="only for this test",
        ALLOWED_HOSTS=["django.localhost"],
        ROOT_URLCONF=__name__,
        STATIC_URL="/static/",
        LOGIN_REDIRECT_URL="/account?name=account",
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": desktop.folder / "django.sqlite"}},
        TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}],
        INSTALLED_APPS=[
            *[f"django.contrib.{name}" for name in ["auth", "contenttypes", "sessions", "staticfiles"]],
            *["django_otp", "django_otp_webauthn"],
        ],
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django_otp.middleware.OTPMiddleware",
        ],
        AUTHENTICATION_BACKENDS=["django_otp_webauthn.backends.WebAuthnBackend"],
        OTP_WEBAUTHN_RP_NAME="Django",
        OTP_WEBAUTHN_RP_ID="django.localhost",
        OTP_WEBAUTHN_ALLOWED_ORIGINS=[origin],
    )
    django.setup()
    from django.contrib import auth
    from django.contrib.staticfiles.handlers import StaticFilesHandler
    from django.core import management, wsgi
    from django.http import HttpResponse
    from django.template import RequestContext, Template
    from django.urls import include, path

    management.call_command("migrate", verbosity=0)
    user = auth.get_user_model().objects.create_user("zoe")
    driver = PAGE[PAGE.index("<script>") :].replace("/result?", f"{site.origin()}/result?")
    driver = driver.replace("/next?", f"{site.origin()}/next?")

    def page(body, prepare=lambda request: None):
        def view(request):
            prepare(request)
            template = Template("{% load otp_webauthn %}<!doctype html><title>Test</title>" + body)
            return HttpResponse(template.render(RequestContext(request, {"request": request})) + driver)

        return view

    urlpatterns[:] = [
        path("register", page(REGISTER, lambda request: auth.login(request, user))),
        path("login", page(SIGN_IN, auth.logout)),
        path("account", page("<p id=user>{{ request.user }} {{ request.user.is_verified }}</p>")),
        path("webauthn/", include("django_otp_webauthn.urls", namespace="otp_webauthn")),
    ]
    server.set_app(StaticFilesHandler(wsgi.get_wsgi_application()))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return origin
