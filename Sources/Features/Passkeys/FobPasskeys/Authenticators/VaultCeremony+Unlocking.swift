import FobCrypto
import FobLinux
import FobOTP
import FobSession
import FobText
import FobVault

/// A security key as a way into the vault: its PRF output, which takes its PIN, is the slot's secret.
extension VaultCeremony {
    /// No web origin can claim it, since no domain name has a colon.
    private static let slotRPID = "fob:vault"
    private static let slotPRF: JSON = [
        "prf": ["eval": ["first": Base64.encodeForURL(Array("fob vault slot".utf8))] as JSON] as JSON
    ]

    private var slotKey: SecurityKeyCeremony {
        SecurityKeyCeremony(self, rpID: Self.slotRPID, purpose: "For your Fob vault")
    }

    package func addSecurityKeyUnlockMethod(named name: String) throws -> UnlockMethod {
        let vault = try session.authenticateForNewKey().vault
        let challenge = Secret.random(byteCount: 32).revealBytes()
        let options: JSON = [
            "rp": ["name": "Fob"] as JSON,
            "user": ["id": Base64.encodeForURL(RecordID.random().bytes), "name": "vault", "displayName": ""]
                as JSON,
            "challenge": "", "pubKeyCredParams": [JSON](), "excludeCredentials": try slotCredentials(),
            "authenticatorSelection": ["userVerification": "required"] as JSON, "extensions": Self.slotPRF,
        ]
        cancellation.cancel(after: 300)
        let made = try explained { try slotKey.create(CreationOptions(.root(options)), hash: challenge) }
        guard let id = made.data.credential?.id, let secret = made.prfOutputs.first else {
            throw Failure(
                made.hasPRF
                    ? "The key was not touched again, so it was not added."
                    : "This key lacks hmac-secret, which unlocking takes. Use another.")
        }
        return try vault.update {
            $0.addSecurityKey(credentialID: id, secret: secret, name: name, at: session.store.clock.now)
        }
    }

    package func unlockWithSecurityKey() throws {
        let credentials = try slotCredentials()
        guard !credentials.isEmpty else {
            throw Failure("No security key unlocks this vault. Run 'fob slots add key'.", code: .locked)
        }
        let options: JSON = [
            "challenge": "", "allowCredentials": credentials, "userVerification": "required",
            "extensions": Self.slotPRF,
        ]
        cancellation.cancel(after: 300)
        let answer = try explained {
            try slotKey.get(RequestOptions(.root(options)), hash: Secret.random(byteCount: 32).revealBytes())
        }
        guard
            let key = try answer.prfOutputs.first.flatMap(
                session.store.read(.header).header.dataKey(securityKeySecret:))
        else {
            throw Failure("That key does not unlock this vault. Use the passphrase.", code: .locked)
        }
        try session.unlock(bySecurityKey: key)
    }

    /// Sets or changes a key's PIN.
    package func setSecurityKeyPIN(_ new: Secret?) throws {
        let guide = SecurityKeyInteraction(self, purpose: "To set its PIN")
        try explained { try guide.withKey { try guide.choosePIN(of: $0, new: new) } }
    }

    private func slotCredentials() throws -> [JSON] {
        try session.store.read(.header).header.securityKeyCredentialIDs.map {
            ["type": "public-key", "id": Base64.encodeForURL($0)]
        }
    }

    /// No site is involved, so the names of its errors would mean nothing.
    private func explained<Value>(_ work: () throws -> Value) throws -> Value {
        do { return try work() } catch WebAuthnError.alreadyRegistered {
            throw Failure("That key unlocks the vault already.")
        } catch let error as WebAuthnError {
            throw Failure(Message(error.message))
        } catch let failure as Failure where failure == FidoError.noCredentials.failure {
            throw Failure(
                "That key does not unlock this vault. Use another, or the passphrase.", code: .locked)
        }
    }
}

func ~= (pattern: WebAuthnError, error: any Error) -> Bool { error as? WebAuthnError == pattern }
