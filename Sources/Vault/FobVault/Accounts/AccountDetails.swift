import FobOTP
import FobText

/// All that describes an account, in a vault or on its way in or out.
package struct AccountDetails: Hashable, Sendable {
    package var issuer: String
    package var name: String
    package var generator: Generator
    package var note = ""
    package var tags: [String] = []
    package var isFavorite = false
    /// A picture file. Accounts are read without it: see `Records.entry(of:)`.
    package var icon: Secret?

    package static let noteLimit = 65_536
    package static let tagLimit = (bytes: 256, count: 100)
    package static let iconLimit = 1 << 20

    package init(issuer: String, name: String, generator: Generator) {
        self.issuer = issuer.trimmed
        self.name = name.trimmed
        self.generator = generator
    }

    package init(_ uri: OTPAuthURI) {
        self.init(issuer: uri.issuer, name: uri.name, generator: uri.generator)
    }

    package var uri: OTPAuthURI { OTPAuthURI(issuer: issuer, name: name, generator: generator) }

    /// `GitHub (me@example.com)`, or whichever half there is. Not yet safe for a terminal.
    package var label: String { Self.label(issuer: issuer, name: name) }

    package static func label(issuer: String, name: String) -> String {
        if issuer.isEmpty { return name.isEmpty ? "(no name)" : name }
        return name.isEmpty ? issuer : "\(issuer) (\(name))"
    }

    /// Throws if the text is past a limit.
    ///
    /// - Parameter before: The entry before an edit. A merge can join two notes, and then only a change to them is refused.
    package func checkLimits(changedFrom before: AccountDetails? = nil) throws {
        let limits =
            [
                ("issuer", issuer, 1024), ("name", name, 1024),
                ("note", note == before?.note ? "" : note, Self.noteLimit),
            ]
            + tags.map { ("tag", $0, Self.tagLimit.bytes) }
        for (part, text, limit) in limits where text.utf8.count > limit {
            throw Failure(
                "The \(part) is longer than \(limit.withThousandsSeparators) bytes, the limit. Shorten it.")
        }
        guard tags.count <= max(Self.tagLimit.count, before?.tags.count ?? 0) else {
            throw Failure("An account can have at most \(Self.tagLimit.count) tags. Remove some.")
        }
    }
}
