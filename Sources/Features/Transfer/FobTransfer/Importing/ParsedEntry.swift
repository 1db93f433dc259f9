import FobOTP
import FobText
import FobVault

/// What an import brings.
package enum ImportedItem: Sendable {
    case account(AccountDetails)
    case passkey(Passkey)
}

/// One entry of a file: usable, or with the reason why not.
package struct ParsedEntry: Sendable {
    package var issuer: String
    package var name: String
    private var content: Result<ImportedItem, SkipReason>
    private(set) var isPasskey = false
    var note = ""
    var tags: [String] = []
    var isFavorite = false
    var icon: [UInt8]?
    /// Where the app had it in its list, if not in the order of the file.
    var sortIndex: Int?
    /// Which part of a Google transfer it came in.
    var transferPart = 0
    /// The secrets that it accounts for, as its file spells them. They are no leftovers, even if it is skipped.
    var rawSecrets: [String] = []
    private(set) var generator: Generator?

    init(issuer: String, name: String, generator: () throws -> Generator) {
        self.issuer = issuer.trimmed
        self.name = name.trimmed
        let made = Result(catching: generator)
        self.generator = try? made.get()
        content = made.map { .account(AccountDetails(issuer: "", name: "", generator: $0)) }.mapError(
            SkipReason.init)
    }

    init(skipping label: String, name: String = "", because skip: SkipReason) {
        self.init(issuer: label, name: name) { throw skip }
    }

    /// From fields that have their usual names.
    init(
        issuer: String, name: String, secret: String, fields: [NamedValue], impliedKind: Generator.Kind? = nil
    ) {
        self.init(issuer: issuer, name: name) {
            try Generator(
                secret: secret, fields: fields, issuer: issuer.trimmed, names: [name],
                impliedKind: impliedKind)
        }
        rawSecrets = [secret]
    }

    init(passkeyFor site: String, user: String, passkey: () throws -> Passkey) {
        (issuer, name, isPasskey) = (site, user, true)
        content = Result { .passkey(try passkey()) }.mapError(SkipReason.init)
    }

    /// Splits a label such as `Issuer:name`.
    init(label: String, issuer: String, generator: () throws -> Generator) {
        let (issuer, name) = OTPAuthURI.split(label: label, issuer: issuer)
        self.init(issuer: issuer, name: name, generator: generator)
    }

    init(_ entry: AccountDetails) {
        self.init(issuer: entry.issuer, name: entry.name) { entry.generator }
        (note, tags, isFavorite, icon) = (entry.note, entry.tags, entry.isFavorite, entry.icon?.revealBytes())
    }

    func with(
        note: String = "", tags: [String] = [], isFavorite: Bool = false, icon: [UInt8]? = nil,
        sortIndex position: Int? = nil,
        isTrashed: Bool = false
    ) -> ParsedEntry {
        var copy = self
        (copy.note, copy.tags, copy.isFavorite, copy.icon, copy.sortIndex) = (
            note, tags, isFavorite, icon, position
        )
        if isTrashed { copy.content = .failure(.trashed) }
        return copy
    }

    /// Skipped, if `check` throws for its generator.
    func checked(_ check: (Generator) throws -> Void) -> ParsedEntry {
        guard case .success = content, let generator else { return self }
        var copy = self
        do { try check(generator) } catch { copy.content = .failure(SkipReason(error)) }
        return copy
    }

    /// Skipped, if a field of its entry that its format did not read speaks for other codes.
    func checked(against fields: [NamedValue]) -> ParsedEntry {
        var copy = checked { try $0.check(against: fields) }
        if generator?.kind.isStandard != true {
            copy.rawSecrets += fields.filter(\.name.isForSecret).map(\.value)
        }
        return copy
    }

    /// In a crooked row a secret can stand in the place of a name, and names are shown.
    var withoutSecretsInNames: ParsedEntry {
        func cleaned(_ text: String) -> String {
            guard text.utf8.count >= 16, !isPasskey, let secret = NoteLine(text).secret,
                SecretHeuristics.looksLikeSecret(secret),
                generator == nil || generator?.secret == (try? Secret(base32: secret))
            else { return text }
            return text.split(separator: secret).joined().trimmed
        }
        var copy = self
        copy.issuer = cleaned(issuer)
        copy.name = cleaned(name)
        return copy
    }

    static func checkCount(_ count: Int) throws {
        guard count > Account.countLimit else { return }
        throw ImportFileError.pastLimit(
            "has too many entries", limit: Account.countLimit.withThousandsSeparators)
    }

    /// The entry. An extra that is past a limit is dropped and named, rather than cost the account.
    func entry(warn: (String) -> Void) -> Result<ImportedItem, SkipReason> {
        content.flatMap { cargo in
            guard case .account(let unnamed) = cargo else { return .success(cargo) }
            var entry = AccountDetails(issuer: issuer, name: name, generator: unnamed.generator)
            guard (try? entry.checkLimits()) != nil else {
                return .failure(.damaged("Its name is too long."))
            }
            let tags = Set(tags.map(\.trimmed)).subtracting([""]).sorted()
            let icon = icon.flatMap { $0.isEmpty ? nil : $0 }
            entry.isFavorite = isFavorite
            entry.note = note.utf8.count <= AccountDetails.noteLimit ? note : ""
            entry.tags = Array(
                tags.filter { $0.utf8.count <= AccountDetails.tagLimit.bytes }.prefix(
                    AccountDetails.tagLimit.count))
            entry.icon = icon.flatMap { $0.count <= AccountDetails.iconLimit ? Secret($0) : nil }
            let losses = [
                "note": entry.note != note, "tags": entry.tags != tags,
                "icon": entry.icon?.count != icon?.count,
            ]
            if case let lost = losses.filter(\.value).keys.sorted(), !lost.isEmpty {
                warn("\(entry.label) comes without its \(lost.formattedAsList("and")): past the limit.")
            }
            return .success(.account(entry))
        }
    }
}
