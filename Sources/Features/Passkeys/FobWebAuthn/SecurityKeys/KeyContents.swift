import FobText

/// The passkeys that a security key stores. Those that need a user name first are not stored on it at all.
package struct KeyContents: Equatable, Sendable {
    package var passkeys: [KeyPasskey]
    /// How many more the key counts than it lists.
    package let unlistedCount: Int
    /// The key's estimate of how many more it could store.
    package var remainingCount: Int

    package mutating func remove(_ passkey: KeyPasskey) {
        passkeys.removeAll { $0 == passkey }
        if remainingCount < .max { remainingCount += 1 }
    }

    /// Sentences about the key's free space, and about any passkeys that are missing from the list.
    package var summary: String {
        let room =
            remainingCount == 0 ? "The key is full." : "The key has room for about \(remainingCount) more."
        guard unlistedCount > 0 else { return room }
        let unlisted = plural(
            unlistedCount, one: "1 more passkey cannot be listed, because the key shortened its site's name.",
            other:
                "\(unlistedCount) more passkeys cannot be listed, because the key shortened their sites' names."
        )
        return "\(unlisted) \(room)"
    }
}

/// A discoverable credential on a security key.
package struct KeyPasskey: Equatable, Sendable {
    package let rpID: String
    package let credentialID: [UInt8]
    package let userHandle: [UInt8]
    package let userName: String
    package let displayName: String

    package var name: String { userName.nonBlank ?? displayName }
}
