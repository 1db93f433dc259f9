"""Makes python-pskc write one TOTP account, plain and encrypted: write_pskc.py FOLDER"""

import sys

from pskc import PSKC

for name in ["plain", "password", "aes256-cbc", "kw-aes128", "tripledes-cbc"]:
    container = PSKC()
    container.add_key(
        id="1",
        issuer="Maker",
        serial="7",
        algorithm="urn:ietf:params:xml:ns:keyprov:pskc:totp",
        algorithm_suite="HMAC-SHA256",
        secret=b"12345678901234567890",
        response_length=8,
        response_encoding="DECIMAL",
        time_interval=60,
    )
    if name == "password":
        container.encryption.setup_pbkdf2("test")
    elif name != "plain":
        size = {"aes256-cbc": 32, "kw-aes128": 16, "tripledes-cbc": 24}[name]
        container.encryption.setup_preshared_key(algorithm=name, key=bytes(range(size)))
    container.write(f"{sys.argv[1]}/{name}.xml")
