// Release 0.1.0 declared WebAuthnError here, so importing FobPasskeys alone must still give it.
@_exported import FobWebAuthn
