import FobText

/// Lists and deletes the passkeys on a security key. Its calls block while the user is asked for the key and its PIN.
package struct CredentialManager {
    private let interaction: SecurityKeyInteraction

    package init(_ context: SecurityKeyContext, purpose: String) {
        interaction = SecurityKeyInteraction(context, purpose: purpose)
    }

    package func contents() throws -> KeyContents {
        try withKey { key in try withPIN(of: key, key.contents) }
    }

    /// Deletes the passkey that `choose` returns, and returns it.
    package func delete(choosing choose: ([KeyPasskey]) throws -> KeyPasskey) throws -> KeyPasskey {
        var chosen: KeyPasskey?
        return try withKey { key in
            let passkeys = try withPIN(of: key, key.contents).passkeys
            // If the key is unplugged, this runs again. The choice stays, so that another key loses nothing.
            let passkey = try chosen ?? choose(passkeys)
            chosen = passkey
            guard passkeys.contains(passkey) else {
                throw Failure("That passkey is not on this key.", code: .noPasskeyOnKey)
            }
            try withPIN(of: key) { try key.delete(passkey, verifiedBy: $0) }
            return passkey
        }
    }

    private func withKey<Value>(_ work: (FidoDevice) throws -> Value) throws -> Value {
        do {
            return try interaction.withKey { key in
                guard key.supportsCredentialManagement else {
                    throw Failure(
                        "This key cannot list or delete its passkeys. That needs the credential management of CTAP 2.1."
                    )
                }
                try interaction.ensureVerification(of: key)
                return try work(key)
            }
        } catch let error as WebAuthnError {
            // No site is involved, so the error needs no browser's name.
            throw error.cause
        }
    }

    private func withPIN<Value>(of key: FidoDevice, _ request: (FidoDevice.UserVerification) throws -> Value)
        throws -> Value
    {
        try interaction.withVerification(on: key, if: true) { verification in
            // With a sensor, libfido2 would want a fingerprint for every site on the key.
            guard case .pin = verification else { throw FidoError.pinRequired }
            do {
                return try request(verification)
            } catch FidoError.other(let name) {
                throw Failure("The key refused the request (\(name)).")
            }
        }
    }
}
