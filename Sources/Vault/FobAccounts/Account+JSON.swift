import FobOTP
import FobText
import FobVault

extension AccountDetails {
    /// Everything but the secret, the PIN and the note, where people keep a site's backup codes. These names are a promise to scripts.
    package var publicJSON: JSON {
        JSON.object([]).adding([
            "issuer": issuer, "name": name, "type": generator.kind.rawValue,
            "algorithm": generator.algorithm.rawValue, "digits": generator.digits, "period": generator.period,
            "counter": generator.counter, "tags": tags, "favorite": isFavorite,
        ])
    }

    /// The note, the secret in base32, and the PIN if there is one, added to `json`.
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
        ])
    }

    /// With `code` and `expires_at`, which are null where there is none.
    package func json(with code: Code?) -> JSON {
        json.merging(["touch": false, "keys": [JSON](), "code": code?.text, "expires_at": code?.expiresAt])
    }
}
