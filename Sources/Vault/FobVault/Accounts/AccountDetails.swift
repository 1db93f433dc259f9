import FobOTP
import FobText

/// Everything that describes an account, whether it is stored in a vault or is being imported or exported.
package struct AccountDetails: Hashable, Sendable {
    package var issuer: String
    package var name: String
    package var generator: Generator
    package var note = ""
    package var tags: [String] = []
    package var isFavorite = false
    /// The contents of an image file. Accounts are read without it, so use ``Records/detailsWithIcon(of:)``
    /// to get it.
    package var icon: Secret?
    package var sites: [Site] = []
    /// Accounts are read without these too, so use ``Records/backupCodes(of:)`` to get them.
    package var backupCodes: [BackupCode] = []

    private static let nameLimit = 1024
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

    /// A label such as `GitHub (me@example.com)`, or only the issuer or the name if the other is empty.
    /// Control characters must be escaped before it is printed to a terminal.
    package var label: String { Self.label(issuer: issuer, name: name) }

    package static func label(issuer: String, name: String) -> String {
        if issuer.isEmpty { return name.isEmpty ? "(no name)" : name }
        return name.isEmpty ? issuer : "\(issuer) (\(name))"
    }

    /// Throws if a text, or the number of tags, is past its limit.
    ///
    /// - Parameter before: The details before an edit. A merge can join two notes into one that is too long,
    ///   so a long note is refused only if the edit changed it.
    package func checkLimits(changedFrom before: AccountDetails? = nil) throws {
        func check(_ text: String, limit: Int, _ message: (_ limit: String) -> Message) throws {
            guard text.utf8.count > limit else { return }
            throw Failure(
                message(limit.withThousandsSeparators), code: .limitExceeded, remedy: CommonRemedy.shorten)
        }
        try check(issuer, limit: Self.nameLimit) {
            "The issuer is longer than \($0) bytes, the limit."
        }
        try check(name, limit: Self.nameLimit) {
            "The name is longer than \($0) bytes, the limit."
        }
        if note != before?.note {
            try check(note, limit: Self.noteLimit) {
                "The note is longer than \($0) bytes, the limit."
            }
        }
        for tag in tags {
            try check(tag, limit: Self.tagLimit.bytes) {
                "The tag is longer than \($0) bytes, the limit."
            }
        }
        guard sites.count <= max(Site.countLimit, before?.sites.count ?? 0) else {
            throw Failure(
                "An account can have at most \(Site.countLimit) sites.", code: .limitExceeded,
                remedy: RecordRemedy.removeSites)
        }
        guard tags.count <= max(Self.tagLimit.count, before?.tags.count ?? 0) else {
            throw Failure(
                "An account can have at most \(Self.tagLimit.count) tags.", code: .limitExceeded,
                remedy: RecordRemedy.removeTags)
        }
    }
}
