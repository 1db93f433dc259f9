import FobOTP
import FobText
import FobVault

extension AccountDetails {
    /// Everything but the secret, the PIN and the note, which often holds a site's backup codes. Scripts rely
    /// on these names, so they never change.
    package var publicJSON: JSON {
        JSON.object([]).adding([
            "issuer": issuer, "name": name, "type": generator.kind.rawValue,
            "algorithm": generator.algorithm.rawValue, "digits": generator.digits, "period": generator.period,
            "counter": generator.counter, "tags": tags, "favorite": isFavorite, "sites": sites,
        ])
    }

    /// Adds the note, the secret in base32 and any PIN to `json`.
    package func revealSecrets(in json: JSON) -> JSON {
        json.adding([
            "note": note, "secret": generator.secret.revealBase32(), "pin": generator.pin?.revealText(),
        ])
    }
}

extension Account: JSONRepresentable {
    package var json: JSON {
        (["id": id.description] as JSON).merging(details.publicJSON).adding([
            "added_at": addedAt, "trashed_at": trashedAt,
            "backup_codes_left": backupCodeCount.total == 0 ? nil : backupCodeCount.remaining,
        ])
    }

    /// The account with `code` and `expires_at`, which are null if there is no code.
    package func json(with code: Code?) -> JSON {
        json.merging(["touch": false, "keys": [JSON](), "code": code?.text, "expires_at": code?.expiresAt])
    }
}
