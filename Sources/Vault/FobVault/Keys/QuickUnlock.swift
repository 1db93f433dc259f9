import FobOTP

extension RecordKind {
    fileprivate static let quickUnlock = RecordKind("quick unlock", flags: [.local, .withAccounts])
}

/// One computer's choices for a PIN and a fingerprint.
package struct QuickUnlock: Equatable, Sendable {
    package var pin: PINVerifier?
    package var usesFingerprint = false
    /// For how long they can reopen a vault that locked by itself. With 0, they only verify the user.
    package var reopenSeconds: UInt64 = 0

    /// The misses in a row, of the PIN and the fingerprint together, that bring back the passphrase.
    package static let tryLimit = 5
    package static let longestReopenSeconds: UInt64 = 7 * 86_400

    package init() {}

    package var isOn: Bool { pin != nil || usesFingerprint }

    fileprivate init(_ record: Record) {
        pin = record["pin"].flatMap(PINVerifier.init(decoding:))
        usesFingerprint = record[flag: "fingerprint"]
        reopenSeconds = min(record[number: "reopen"] ?? 0, Self.longestReopenSeconds)
    }

    fileprivate func write(to record: inout Record) {
        record["pin"] = pin?.encoded
        record[flag: "fingerprint"] = usesFingerprint
        record[number: "reopen"] = reopenSeconds == 0 ? nil : reopenSeconds
    }

    /// Reads the form in which the agent is given these choices.
    package init(reading reader: inout ByteReader) throws {
        pin = PINVerifier(decoding: try reader.sized())
        usesFingerprint = try reader.number(UInt8.self) != 0
        reopenSeconds = min(try reader.number(), Self.longestReopenSeconds)
    }

    package var encoded: Secret {
        .build {
            $0.append(sized: pin?.encoded ?? Secret([]))
            $0.append(usesFingerprint ? 1 : 0)
            $0.append(bigEndian: reopenSeconds)
        }
    }
}

/// The record has the home's id, because homes on several computers can link to one vault file.
extension Vault {
    package func quickUnlock() throws -> QuickUnlock {
        QuickUnlock(try recordsWithoutAccounts()[.quickUnlock, store.homeID])
    }

    package func updateQuickUnlock(_ change: (inout QuickUnlock) throws -> Void) throws {
        try update { records in
            var choices = QuickUnlock(records[.quickUnlock, store.homeID])
            try change(&choices)
            // A PIN that is set later must not reopen the vault because of a choice that the user has forgotten.
            if !choices.isOn { choices.reopenSeconds = 0 }
            choices.write(to: &records[.quickUnlock, store.homeID])
        }
    }
}
