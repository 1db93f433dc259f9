import FobOTP
import FobText

/// One of the single-use codes that a site gives out for when the authenticator is lost.
package struct BackupCode: Hashable, Sendable {
    /// The code as the site wrote it, on one line.
    package let text: Secret
    package var isUsed: Bool

    package static let countLimit = 200
    package static let lengthLimit = 256

    /// Returns `nil` if the text is blank or too long, or has a control character.
    package init?(_ text: Secret, isUsed: Bool = false) {
        let hasControlCharacter = text.slice.contains { $0 < 0x20 || $0 == 0x7F }
        guard text.count <= Self.lengthLimit, !hasControlCharacter, Identity(text).length > 0 else {
            return nil
        }
        self.text = text
        self.isUsed = isUsed
    }

    var identity: Identity { Identity(text) }

    /// A code without the spaces and hyphens that only group its characters.
    struct Identity: Hashable {
        let text: Secret

        init(_ text: Secret) { self.text = text }

        var length: Int { characters.count }

        private var characters: some Collection<UInt8> { text.slice.lazy.filter { $0 != 0x20 && $0 != 0x2D } }

        static func == (left: Identity, right: Identity) -> Bool {
            left.characters.elementsEqual(right.characters)
        }

        func hash(into hasher: inout Hasher) {
            for byte in characters { hasher.combine(byte) }
        }
    }
}

extension [BackupCode] {
    /// The first of each code. It is used if any of its repeats is.
    package var withoutRepeats: [BackupCode] {
        let used = Set(filter(\.isUsed).map(\.identity))
        var seen: Set<BackupCode.Identity> = []
        return filter { seen.insert($0.identity).inserted }.map { code in
            var code = code
            code.isUsed = used.contains(code.identity)
            return code
        }
    }
}

/// How many backup codes an account has. It is no secret, so any list may show it.
package struct BackupCodeCount: Hashable, Sendable {
    package let remaining: Int
    package let total: Int

    package init(_ codes: [BackupCode]) {
        remaining = codes.count { !$0.isUsed }
        total = codes.count
    }

    /// Whether it is time to get new codes. A site's only code is not a shortage until it is used.
    package var isLow: Bool { remaining < total && remaining <= 2 }

    /// A text such as `7 of 10 left`.
    package var summary: String { "\(remaining) of \(total) left" }
}
