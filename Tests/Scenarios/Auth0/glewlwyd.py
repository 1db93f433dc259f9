"""Debian's glewlwyd, as an OpenID provider that shares no code with Fob or its sandbox."""

import socket
import sqlite3
from pathlib import Path

import httpx
from rig import eventually

SCOPES = ["email", "offline_access", "read:me:factors"]
SCOPES += [f"{verb}:me:authentication_methods" for verb in ["read", "create", "update", "delete"]]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Glewlwyd:
    def __init__(self, d, callback):
        port = free_port()
        self.database = d.folder / "glewlwyd.db"
        schema = Path("/usr/share/dbconfig-common/data/glewlwyd/install/sqlite3").read_text()
        sqlite3.connect(self.database).executescript(schema)
        self.base = f"http://127.0.0.1:{port}/api"
        self.domain = f"127.0.0.1:{port}/api/oidc"
        settings = {
            "bind_address": "127.0.0.1",
            "external_url": f"http://127.0.0.1:{port}",
            "login_url": "login.html",
            "api_prefix": "api",
        }
        settings |= {
            "log_mode": "console",
            "admin_scope": "g_admin",
            "profile_scope": "g_profile",
            "hash_algorithm": "SHA512",
        }
        for name, folder in [
            ("user", "user"),
            ("client", "client"),
            ("user_auth_scheme", "scheme"),
            ("plugin", "plugin"),
        ]:
            settings[f"{name}_module_path"] = f"/usr/lib/glewlwyd/{folder}"
        lines = [f'{name}="{text}"' for name, text in settings.items()]
        lines += [f"port={port}", "cookie_secure=0", f'database = {{ type = "sqlite3"; path = "{self.database}" }}']
        d.start("glewlwyd", f"--config-file={d.file('glewlwyd.conf', chr(10).join(lines) + chr(10))}")
        self.browser = d.enter_context(httpx.Client(base_url=self.base, trust_env=False))
        eventually(lambda: socket.socket().connect_ex(("127.0.0.1", port)) == 0, "glewlwyd")
        self.post("/auth/", username="admin", password="password")
        key = d.run("openssl", "genpkey", "-algorithm", "RSA")
        parameters = {
            "iss": f"http://{self.domain}",
            "jwt-type": "rsa",
            "jwt-key-size": "256",
            "key": key,
            "cert": d.run("openssl", "pkey", "-pubout", stdin=key),
        }
        # Its access tokens expire within Fob's safety margin, so each command has to refresh.
        parameters |= {
            "access-token-duration": 20,
            "refresh-token-duration": 3600,
            "code-duration": 600,
            "subject-type": "public",
        }
        parameters |= {
            "device-authorization-expiration": 600,
            "device-authorization-interval": 1,
            "refresh-token-one-use": "always",
            "oauth-dpop-allowed": True,
            "oauth-dpop-iat-duration": 60,
            "oauth-dpop-nonce-mandatory": True,
            "oauth-dpop-nonce-counter": 100,
        }
        parameters |= dict.fromkeys(
            [
                "jwks-show",
                "pkce-allowed",
                "pkce-required",
                *(f"auth-type-{kind}-enabled" for kind in ["code", "refresh", "device"]),
            ],
            True,
        )
        self.post("/mod/plugin/", module="oidc", name="oidc", display_name="oidc", parameters=parameters)
        for scope in SCOPES:
            self.post("/scope/", name=scope, password_required=True, scheme={})
        flows = ["code", "refresh_token", "device_authorization"]
        self.post(
            "/client/",
            client_id="fob",
            confidential=False,
            enabled=True,
            redirect_uri=[callback],
            authorization_type=flows,
            token_endpoint_auth_method=["none"],
        )
        self.post("/user/", username="me", password="secret", enabled=True, scope=["g_profile", "openid", *SCOPES])
        self.browser.cookies.clear()
        self.post("/auth/", username="me", password="secret")
        self.browser.put("/auth/grant/fob/", json={"scope": " ".join(["openid", *SCOPES])}).raise_for_status()

    def post(self, path, **body):
        self.browser.post(path, json=body).raise_for_status()

    def visit(self, url):
        """Opens a login URL, as the user who is logged in there."""
        reply = self.browser.get(url + "&g_continue")
        if "/callback" in reply.headers["location"]:
            self.browser.get(reply.headers["location"])

    def refresh_token_states(self):
        """Whether each refresh token that it has issued is still valid."""
        return sorted(token["enabled"] for token in self.browser.get("/oidc/token").json())

    def count_bound_refresh_tokens(self):
        """How many of the refresh tokens that it has issued are bound to a DPoP key."""
        query = "SELECT count(*) FROM gpo_refresh_token WHERE gpor_dpop_jkt IS NOT NULL"
        return sqlite3.connect(self.database).execute(query).fetchone()[0]
