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
    /// The other keys that have it too.
    package var copies: [SecurityKey] = []

    var hasNameCollision = false

    package var credential: OATHCredential { reading.credential }

    package var label: String { AccountDetails.label(issuer: credential.issuer, name: credential.name) }

    /// It follows from the name, so a copy on another key has the same.
    package var id: RecordID {
        RecordID(derivedFrom: credential.id + (hasNameCollision ? key.status.salt : []))
    }

    package var subject: Query.Subject {
        Query.Subject(ids: [id], issuer: credential.issuer, name: credential.name, tags: [])
    }

    package var needsTouch: Bool { reading.state == .needsTouch }

    /// Whether reading the key gave its code, with no need to ask for it.
    package var wasReadWithCode: Bool { if case .code = reading.state { true } else { false } }

    /// The code that was read, only while it holds.
    package func code(at time: UnixTime) -> Code? {
        guard case .code(let code) = reading.state, code.validity?.contains(time) == true else { return nil }
        return Code(code)
    }

    package func hasExpired(at time: UnixTime) -> Bool { wasReadWithCode && code(at: time) == nil }

    /// `on YubiKey 5 NFC 12345678`, or `on 2 keys`.
    package var location: String { "on " + (copies.isEmpty ? key.label : "\(copies.count + 1) keys") }

    package func renamed(issuer: String, name: String) throws -> KeyAccount {
        let renamed = try key.withOATHSession {
            try await $0.rename(credential, issuer: issuer.trimmed, name: name.trimmed)
        }
        return KeyAccount(
            key: key, reading: OATHReading(credential: renamed, state: reading.state, digits: reading.digits),
            readAt: readAt)
    }

    package func erase() throws { try key.withOATHSession { try await $0.delete(credential) } }

    /// Why it has no code to show.
    package var noCodeReason: String {
        switch reading.state {
        case .code: ""
        case .needsTouch: "touch"
        case .counterBased: "hotp"
        case .damaged: "damaged"
        }
    }

    package func json(with code: Code?) -> JSON {
        [
            "id": id.description, "issuer": credential.issuer, "name": credential.name,
            "type": credential.isSteam ? "steam" : credential.period == nil ? "hotp" : "totp",
            "algorithm": credential.algorithm.rawValue,
            "digits": reading.digits, "period": credential.period, "tags": [String](), "favorite": false,
            "touch": needsTouch,
            "damaged": reading.state == .damaged, "keys": ([key] + copies).map(\.json), "code": code?.text,
            "expires_at": code?.expiresAt,
        ]
    }

    /// The code to use. It spends an HOTP code, and calls `askForTouch` if the key is waiting for one.
    ///
    /// - Parameter fixedTime: Without it, a code that expired while the key waited is asked for again.
    package func takeCode(
        at fixedTime: UnixTime? = nil, clock: WallClock, askForTouch: @escaping @Sendable () -> Void
    ) throws -> Code {
        for _ in 0..<3 {
            let time = fixedTime ?? clock.now
            // Another program may have replaced the account since it was read.
            let code =
                try (clock.now <= readAt + 1 ? self.code(at: time) : nil)
                ?? key.calculate(
                    credential, at: time, isKnownToNeedTouch: needsTouch, askForTouch: askForTouch)
            if fixedTime != nil || code.expiresAt ?? .max > clock.now { return code }
        }
        throw Failure("Each code expired before the key gave it. Try again, and touch it sooner.")
    }
}

extension [KeyAccount] {
    /// With copies on several keys as one. Namesakes are not copies if their codes differ, or may.
    package var withCopiesMerged: [KeyAccount] {
        reduce(into: []) { merged, account in
            let namesakes = merged.indices.filter { merged[$0].credential.id == account.credential.id }
            guard
                let place = namesakes.first(where: {
                    merged[$0].reading == account.reading && account.credential.period != nil
                })
            else {
                var account = account
                account.hasNameCollision = !namesakes.isEmpty
                return merged.append(account)
            }
            merged[place].copies.append(account.key)
        }
    }

    package func matching(_ query: Query) -> [KeyAccount] {
        query.isEmpty ? self : filter { query.matches($0.subject) }
    }
}

extension Code {
    init(_ code: OATHCode) { self.init(text: code.text, expiresAt: code.validity?.upperBound) }
}
