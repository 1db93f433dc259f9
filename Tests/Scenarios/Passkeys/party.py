"""A relying party that verifies credentials with PyPI's webauthn package."""

import json
import os
import subprocess

import webauthn
from cryptography.hazmat.primitives import serialization
from webauthn.helpers import base64url_to_bytes as decode
from webauthn.helpers import bytes_to_base64url as encode
from webauthn.helpers import decode_credential_public_key, decoded_public_key_to_cryptography


def prf(*inputs):
    return dict(zip(["first", "second"], map(encode, inputs), strict=False))


def outputs(credential):
    return [decode(value) for value in credential["clientExtensionResults"]["prf"].get("results", {}).values()]


def descriptors(*ids):
    return [{"type": "public-key", "id": id} for id in ids]


class Party:
    def __init__(self, origin="https://login.example.org", rp_id="example.org"):
        self.origin = origin
        self.rp_id = rp_id
        self.keys = {}
        self.challenge = b""

    def new_challenge(self):
        self.challenge = os.urandom(32)
        return encode(self.challenge)

    def creation(self, user="me", algorithms=(-7,), resident="required", verification="preferred", **more):
        return {
            "rp": {"id": self.rp_id, "name": "Example"},
            "user": {"id": encode(user.encode()), "name": user, "displayName": user.title()},
            "challenge": self.new_challenge(),
            "pubKeyCredParams": [{"type": "public-key", "alg": algorithm} for algorithm in algorithms],
            "authenticatorSelection": {"residentKey": resident, "userVerification": verification},
        } | more

    def request(self, *ids, verification="preferred", **more):
        options = {"rpId": self.rp_id, "challenge": self.new_challenge(), "userVerification": verification}
        return options | {"allowCredentials": descriptors(*ids)} | more

    def expected(self, credential):
        names = ["credential", "expected_challenge", "expected_rp_id", "expected_origin"]
        return dict(zip(names, [credential, self.challenge, self.rp_id, self.origin], strict=True))

    def register(self, credential):
        made = webauthn.verify_registration_response(**self.expected(credential), supported_pub_key_algs=[-7, -8, -257])
        key = decoded_public_key_to_cryptography(decode_credential_public_key(made.credential_public_key))
        der = key.public_bytes(serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo)
        assert decode(credential["response"]["publicKey"]) == der
        self.keys[credential["id"]] = (made.credential_public_key, made.sign_count)
        return made

    def sign_in(self, credential):
        key, count = self.keys[credential["id"]]
        checked = webauthn.verify_authentication_response(
            **self.expected(credential), credential_public_key=key, credential_current_sign_count=count
        )
        self.keys[credential["id"]] = (key, checked.new_sign_count)
        return checked


class Caller:
    """A script that runs `fob passkey`, with no terminal."""

    def __init__(self, desktop, party, *flags, **variables):
        self.desktop = desktop
        self.party = party
        self.flags = flags
        self.variables = variables

    def start(self, verb, options, *flags):
        command = [self.desktop.program, "passkey", verb, "--origin", self.party.origin, *self.flags, *flags]
        process = subprocess.Popen(
            command,
            env=self.desktop.environment | self.variables,
            stdin=self.desktop.file("options", json.dumps(options)).open(),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.desktop.callback(process.kill)
        return process

    def result(self, process, status=0):
        output, errors = process.communicate(timeout=180)
        assert process.returncode == status and bool(output) == (status == 0), (process.returncode, output, errors)
        return json.loads(output) if status == 0 else errors

    def create(self, *flags, status=0, **options):
        credential = self.result(self.start("create", self.party.creation(**options), *flags), status)
        return credential if status else (credential, self.party.register(credential))

    def get(self, *ids, flags=(), status=0, **options):
        credential = self.result(self.start("get", self.party.request(*ids, **options), *flags), status)
        return credential if status else (credential, self.party.sign_in(credential))
