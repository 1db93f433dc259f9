import FobAccounts
import FobHardware
import FobLinux
import FobOTP
import FobText
import FobVault

/// An account on a key, as it was when the key was read.
package struct KeyAccount: Sendable {
    package let key: SecurityKey
    package let reading: OATHReading
    package let readAt: UnixTime
    /// The other keys that have the same account.
    package var copies: [SecurityKey] = []

    /// Whether another key has a different account of the same name.
    var hasNameCollision = false

    package var credential: OATHCredential { reading.credential }

    package var label: String { AccountDetails.label(issuer: credential.issuer, name: credential.name) }

    /// The ID is derived from the name, so a copy on another key has the same one.
    package var id: RecordID {
        RecordID(derivedFrom: credential.id + (hasNameCollision ? key.status.salt : []))
    }

    package var subject: Query.Subject {
        Query.Subject(ids: [id], issuer: credential.issuer, name: credential.name, tags: [])
    }

    package var needsTouch: Bool { reading.state == .needsTouch }

    /// Whether listing the key's accounts gave this one's code. Otherwise the code must be requested.
    package var wasReadWithCode: Bool { if case .code = reading.state { true } else { false } }

    /// The code that was read, or `nil` if there is none or it is not valid at `time`.
    package func code(at time: UnixTime) -> Code? {
        guard case .code(let code) = reading.state, let validity = code.validity, validity.contains(time)
        else { return nil }
        return Code(code)
    }

    package func hasExpired(at time: UnixTime) -> Bool { wasReadWithCode && code(at: time) == nil }

    /// A label such as `on YubiKey 5 NFC 12345678` or `on 2 keys`.
    package var location: String {
        plural(copies.count + 1, one: "on \(key.label)", other: "on \(copies.count + 1) keys")
    }

    package func renamed(issuer: String, name: String) throws -> KeyAccount {
        let renamed = try key.withOATHSession {
            try await $0.rename(credential, issuer: issuer.trimmed, name: name.trimmed)
        }
        return KeyAccount(
            key: key, reading: OATHReading(credential: renamed, state: reading.state, digits: reading.digits),
            readAt: readAt)
    }

    package func erase() throws { try key.withOATHSession { try await $0.delete(credential) } }

    /// A word that a list shows in place of a missing code.
    package var noCodeReason: String {
        switch reading.state {
        case .code: ""
        case .needsTouch: "touch"
        case .counterBased: "hotp"
        case .damaged: "damaged"
        }
    }

    /// - Parameter records: The vault's records, which have the account's sites, if they were read.
    package func json(with code: Code?, sitesIn records: Records? = nil) -> JSON {
        [
            "id": id.description,
            "issuer": credential.issuer,
            "name": credential.name,
            "type": jsonType,
            "algorithm": credential.algorithm.rawValue,
            "digits": reading.digits,
            "period": credential.period,
            "tags": [String](),
            "favorite": false,
            "sites": records?.sites(of: [id]) ?? [],
            "touch": needsTouch,
            "damaged": reading.state == .damaged,
            "keys": ([key] + copies).map(\.json),
            "code": code?.text,
            "expires_at": code?.expiresAt,
        ]
    }

    private var jsonType: String {
        if credential.isSteam { return "steam" }
        return credential.period == nil ? "hotp" : "totp"
    }

    /// Returns a code for the user. This uses up an HOTP code, and calls `askForTouch` if the key is waiting for one.
    ///
    /// - Parameter fixedTime: If this is `nil`, a code that expired while the key waited for a touch is requested again.
    package func takeCode(
        at fixedTime: UnixTime? = nil, clock: WallClock, askForTouch: @escaping @Sendable () -> Void
    ) throws -> Code {
        for _ in 0..<3 {
            let time = fixedTime ?? clock.now
            // Another program may have replaced the account since it was read.
            let wasJustRead = clock.now <= readAt + 1
            let code =
                try (wasJustRead ? self.code(at: time) : nil)
                ?? key.calculate(
                    credential, at: time, isKnownToNeedTouch: needsTouch, askForTouch: askForTouch)
            let isStillValid = (code.expiresAt ?? .max) > clock.now
            if fixedTime != nil || isStillValid { return code }
        }
        throw Failure("Each code expired before the key gave it.", remedy: KeyOperationRemedy.touchSooner)
    }
}

extension [KeyAccount] {
    /// The accounts, with copies on several keys merged into one.
    ///
    /// Accounts of the same name are copies only if their readings agree. Counter-based ones never are, because their
    /// codes cannot be compared.
    package var withCopiesMerged: [KeyAccount] {
        var merged: [KeyAccount] = []
        for var account in self {
            let sameNameIndexes = merged.indices.filter { merged[$0].credential.id == account.credential.id }
            let isTimeBased = account.credential.period != nil
            if isTimeBased,
                let index = sameNameIndexes.first(where: { merged[$0].reading == account.reading })
            {
                merged[index].copies.append(account.key)
            } else {
                account.hasNameCollision = !sameNameIndexes.isEmpty
                merged.append(account)
            }
        }
        return merged
    }

    package func matching(_ query: Query) -> [KeyAccount] {
        query.isEmpty ? self : filter { query.matches($0.subject) }
    }
}

extension Code {
    init(_ code: OATHCode) { self.init(text: code.text, expiresAt: code.validity?.upperBound) }
}
