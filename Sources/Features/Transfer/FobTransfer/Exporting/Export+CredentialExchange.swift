import FobCrypto
import FobLinux
import FobOTP
import FobText
import FobVault

extension Export<String> {
    /// Credential Exchange Format, which has passkeys and TOTP but no counters.
    package static func credentialExchange(
        _ entries: [AccountDetails], passkeys: [Passkey], at time: UnixTime
    ) -> Self {
        let carried = passkeys.filter { $0.counter == 0 }
        var export = Self(
            entries, where: { $0.generator.kind == .totp && $0.generator.period ?? 0 <= 255 },
            losing: [.icons]
        ) { entries in
            let account: JSON = [
                "id": newID(), "username": "", "email": "", "collections": [JSON](),
                "items": entries.map(item) + carried.map(item),
            ]
            let header: JSON = [
                "version": ["major": 1, "minor": 0] as JSON, "exporterRpId": "fob.invalid",
                "exporterDisplayName": "Fob", "timestamp": time, "accounts": [account],
            ]
            return header.text + "\n"
        }
        (export.passkeyCount, export.leftOutPasskeys) = (carried.count, passkeys.filter { $0.counter > 0 })
        for passkey in carried where !passkey.isBackupEligible {
            export.lostDetails.append(
                "backup flags for \(passkey.label), which must be turned off again wherever it is imported")
        }
        return export
    }

    private static func newID() -> String { Base64.encodeForURL(RecordID.random().bytes) }

    private static func item(_ entry: AccountDetails) -> JSON {
        let code: JSON = [
            "type": "totp", "secret": entry.generator.secret.revealBase32(), "period": entry.generator.period,
            "digits": entry.generator.digits,
            "algorithm": entry.generator.algorithm.rawValue.lowercased(), "username": entry.name,
            "issuer": entry.issuer,
        ]
        let note: JSON = ["type": "note", "content": ["fieldType": "string", "value": entry.note] as JSON]
        return [
            "id": newID(), "title": entry.issuer.nonBlank ?? entry.name, "favorite": entry.isFavorite,
            "tags": entry.tags,
            "credentials": [code] + (entry.note.isEmpty ? [] : [note]),
        ]
    }

    private static func item(_ passkey: Passkey) -> JSON {
        func text(_ secret: Secret) -> String { Base64.encodeForURL(secret.revealBytes()) }
        let prf = passkey.prfSecret.map { secret -> JSON in
            // The format needs both, and nothing has ever come from one that is missing.
            let other = passkey.unverifiedPRFSecret ?? .random(byteCount: 32)
            return [
                "hmacCredentials": [
                    "algorithm": CredentialExchange.prfAlgorithm, "credWithUV": text(secret),
                    "credWithoutUV": text(other),
                ] as JSON
            ]
        }
        let credential: JSON = [
            "type": "passkey", "credentialId": Base64.encodeForURL(passkey.credentialID),
            "rpId": passkey.rpID, "username": passkey.userName,
            "userDisplayName": passkey.displayName, "userHandle": Base64.encodeForURL(passkey.userHandle),
            "key": text(passkey.key.pkcs8),
        ]
        return
            ([
                "id": newID(), "title": passkey.rpID,
                "credentials": [credential.adding(["fido2Extensions": prf])],
            ] as JSON).adding(["creationAt": passkey.addedAt])
    }
}
