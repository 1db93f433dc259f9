import FobAccounts
import FobSession
import FobText
import FobVault
import FobWebAuthn

/// The passkeys on a security key. None of this needs the vault to be unlocked, or to exist.
extension PasskeyCeremony {
    package func passkeysOnKey() throws -> KeyContents {
        try CredentialManager(securityKeyContext, purpose: "This lists the key's passkeys.").contents()
    }

    /// Deletes the passkey that `choose` returns, once `confirm` has returned too.
    package func deletePasskeyOnKey(
        choosing choose: ([KeyPasskey]) throws -> KeyPasskey, confirm: (KeyPasskey) throws -> Void = { _ in }
    ) throws -> KeyPasskey {
        try CredentialManager(securityKeyContext, purpose: "This deletes a passkey from the key.").delete {
            let passkey = try choose($0)
            guard try !session.store.isUnlocked(by: passkey) else {
                throw Failure(
                    "That passkey unlocks your vault, so it was not deleted.",
                    remedy: KeyUnlockRemedy.removeUnlockMethod)
            }
            try confirm(passkey)
            return passkey
        }
    }
}

extension VaultStore {
    /// Fob asks for a credential that the key does not store, but some keys store every credential.
    package func isUnlocked(by passkey: KeyPasskey) throws -> Bool {
        guard passkey.isForAVault, !isNew else { return false }
        return try read(.header).header.securityKeyCredentialIDs.contains(passkey.credentialID)
    }
}

extension KeyPasskey {
    package var id: RecordID { RecordID(derivedFrom: credentialID) }

    package var label: String { AccountDetails.label(issuer: rpID, name: name) }

    package var isForAVault: Bool { rpID == PasskeyCeremony.unlockRPID }

    /// What the user must know before they delete it.
    package var deletionWarning: String {
        isForAVault
            ? "This cannot be undone. It was made to unlock a Fob vault, and another vault or an old backup may still rely on it."
            : "This cannot be undone. Make sure that you have another way to sign in to \(rpID)."
    }

    package var subject: Query.Subject {
        Query.Subject(ids: [id], issuer: rpID, name: userName, tags: [displayName])
    }

    /// Scripts rely on these names, which are those of a passkey in the vault.
    package var json: JSON {
        [
            "id": id.description, "rp_id": rpID, "name": userName, "display_name": displayName,
            "credential_id": Base64.encodeForURL(credentialID),
            "user_handle": Base64.encodeForURL(userHandle),
        ]
    }
}
