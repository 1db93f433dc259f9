import FobCrypto
import FobLinux
import FobOTP
import FobText

extension RecordKind {
    package static let passkey = RecordKind("passkey")
}

/// A WebAuthn credential, in a vault or on its way in or out.
package struct Passkey: Hashable, Sendable {
    /// Its record, once it is in a vault.
    package internal(set) var id = RecordID.only
    package let credentialID: [UInt8]
    package let rpID: String
    package let userHandle: [UInt8]
    package let userName: String
    package let displayName: String
    package let key: SigningKey
    /// What PRF outputs come from. Fob uses only the first; other providers want the second back.
    package var prfSecret: Secret?
    package var unverifiedPRFSecret: Secret?
    /// Whether it is offered to a site that does not name it.
    package var isDiscoverable = true
    /// The flags BE and BS. Sites refuse a passkey whose BE differs from the day that it was registered.
    package var isBackupEligible = true
    package var isBackedUp = true
    /// It moves only if another provider has moved it, since copies cannot share one.
    package var counter: UInt64 = 0
    package var addedAt: UnixTime?
    package internal(set) var trashedAt: UnixTime?

    package static let countLimit = 20_000
    package static let nameLimit = 1024
    package static let credentialIDLimit = 1023

    /// Throws if a part is missing or past a limit. Nothing is made up in its place.
    package init(
        credentialID: [UInt8], rpID: String, userHandle: [UInt8], userName: String, displayName: String,
        key: SigningKey
    ) throws {
        guard (1...Self.credentialIDLimit).contains(credentialID.count) else {
            throw Failure("Its credential ID is missing or too long.")
        }
        guard rpID.isDomainName else { throw Failure("Its site (RP ID) is not a domain name.") }
        guard userHandle.count <= 64 else { throw Failure("Its user handle is longer than 64 bytes.") }
        guard max(userName.utf8.count, displayName.utf8.count) <= Self.nameLimit else {
            throw Failure("Its name is too long.")
        }
        (self.credentialID, self.rpID, self.userHandle) = (credentialID, rpID, userHandle)
        (self.userName, self.displayName, self.key) = (userName, displayName, key)
    }

    /// `example.com (me)`. Not yet safe for a terminal.
    package var label: String { AccountDetails.label(issuer: rpID, name: name) }
    package var name: String { userName.nonBlank ?? displayName }

    /// `nil` if this release cannot sign with it. Its record is kept.
    init?(id: RecordID, record: Record) {
        guard let pkcs8 = record["key"],
            let algorithm = SigningKey.Algorithm.allCases.first(where: {
                $0.name == record[text: "algorithm"]
            })
        else { return nil }
        try? self.init(
            credentialID: record["credential id"]?.revealBytes() ?? [], rpID: record[text: "rp id"],
            userHandle: record["user handle"]?.revealBytes() ?? [],
            userName: record[text: "name"], displayName: record[text: "display name"],
            key: SigningKey(algorithm, pkcs8: pkcs8))
        (prfSecret, unverifiedPRFSecret) = (record["prf"], record["prf unverified"])
        (isDiscoverable, isBackupEligible, isBackedUp) = (
            record[flag: "discoverable"], record[flag: "be"], record[flag: "be"] && record[flag: "bs"]
        )
        (self.id, counter, addedAt, trashedAt) = (
            id, record[counter: "counter"], record[number: "added"], record.trashedAt
        )
    }

    var record: Record {
        var record = Record()
        (record["key"], record[text: "algorithm"]) = (key.pkcs8, key.algorithm.name)
        (record["credential id"], record[text: "rp id"], record["user handle"]) = (
            Secret(credentialID), rpID, Secret(userHandle)
        )
        (record[text: "name"], record[text: "display name"]) = (userName, displayName)
        (record["prf"], record["prf unverified"]) = (prfSecret, unverifiedPRFSecret)
        (record[flag: "discoverable"], record[flag: "be"], record[flag: "bs"]) = (
            isDiscoverable, isBackupEligible, isBackedUp
        )
        (record[counter: "counter"], record[number: "added"]) = (counter, addedAt)
        return record
    }
}
