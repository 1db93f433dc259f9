import FobOTP
import FobSigning
import FobSupport
import FobVault

/// Why an entry is left out. Its cause is for scripts, and its reason for people.
package struct Skip: Error, Equatable, Sendable {
    package let cause: String
    package let reason: String
    /// Whether the user lacks an account that they meant to bring. One in the app's bin is not missed.
    package var isUnusable = true

    static let trashed = Skip(cause: "trashed", reason: "It is in the app's bin.", isUnusable: false)

    static func damaged(_ reason: String) -> Skip { Skip(cause: "damaged", reason: reason) }
}

extension Skip {
    init(_ error: any Error) {
        switch error {
        case let skip as Skip: self = skip
        case let error as OTPError: self.init(cause: error.code, reason: error.cause)
        case let problem as FileProblem: self = .damaged("It \(problem.predicate)")
        default: self = .damaged(Failure(error).description)
        }
    }
}

/// What an import brings.
package enum Factor: Sendable {
    case account(Entry)
    case passkey(Passkey)
}

/// One entry of a file: usable, or with the reason why not.
package struct Candidate: Sendable {
    package var issuer: String
    package var name: String
    private var content: Result<Factor, Skip>
    private(set) var isPasskey = false
    var note = ""
    var tags: [String] = []
    var isFavorite = false
    var icon: [UInt8]?
    /// Where the app had it in its list, if not in the order of the file.
    var position: Int?
    /// Which part of a Google transfer it came in.
    var part = 0

    init(issuer: String, name: String, generator: () throws -> Generator) {
        self.issuer = issuer.trimmed
        self.name = name.trimmed
        content = Result { .account(Entry(issuer: "", name: "", generator: try generator())) }.mapError(
            Skip.init)
    }

    init(passkeyOf site: String, user: String, passkey: () throws -> Passkey) {
        (issuer, name, isPasskey) = (site, user, true)
        content = Result { .passkey(try passkey()) }.mapError(Skip.init)
    }

    /// Splits a label such as `Issuer:name`.
    init(label: String, issuer: String, generator: () throws -> Generator) {
        let (issuer, name) = OTPAuthURI.split(label: label, issuer: issuer)
        self.init(issuer: issuer, name: name, generator: generator)
    }

    init(_ entry: Entry) {
        self.init(issuer: entry.issuer, name: entry.name) { entry.generator }
        (note, tags, isFavorite, icon) = (entry.note, entry.tags, entry.isFavorite, entry.icon?.revealBytes())
    }

    func with(
        note: String = "", tags: [String] = [], isFavorite: Bool = false, icon: [UInt8]? = nil,
        position: Int? = nil,
        isTrashed: Bool = false
    ) -> Candidate {
        var copy = self
        (copy.note, copy.tags, copy.isFavorite, copy.icon, copy.position) = (
            note, tags, isFavorite, icon, position
        )
        if isTrashed { copy.content = .failure(.trashed) }
        return copy
    }

    static func checkCount(_ count: Int) throws {
        guard count > Account.countLimit else { return }
        throw FileProblem.pastLimit("has too many entries", limit: Account.countLimit.grouped)
    }

    /// The entry. An extra that is past a limit is dropped and named, rather than cost the account.
    func entry(warn: (String) -> Void) -> Result<Factor, Skip> {
        content.flatMap { factor in
            guard case .account(let unnamed) = factor else { return .success(factor) }
            var entry = Entry(issuer: issuer, name: name, generator: unnamed.generator)
            guard (try? entry.checkLimits()) != nil else {
                return .failure(.damaged("Its name is too long."))
            }
            let tags = Set(tags.map(\.trimmed)).subtracting([""]).sorted()
            let icon = icon.flatMap { $0.isEmpty ? nil : $0 }
            entry.isFavorite = isFavorite
            entry.note = note.utf8.count <= Entry.noteLimit ? note : ""
            entry.tags = Array(
                tags.filter { $0.utf8.count <= Entry.tagLimit.bytes }.prefix(Entry.tagLimit.count))
            entry.icon = icon.flatMap { $0.count <= Entry.iconLimit ? Secret($0) : nil }
            let losses = [
                "note": entry.note != note, "tags": entry.tags != tags,
                "icon": entry.icon?.count != icon?.count,
            ]
            if case let lost = losses.filter(\.value).keys.sorted(), !lost.isEmpty {
                warn("\(entry.label) comes without its \(lost.listed("and")): past the limit.")
            }
            return .success(.account(entry))
        }
    }
}

extension Generator {
    /// From a file's fields, any of which may be empty for its default.
    init(
        type: String = "", secret: Secret, algorithm: String = "", digits: String = "", period: String = "",
        counter: String = "", pin: String = ""
    ) throws {
        var parameters = try Parameters(
            kind: Kind(name: type.nonBlank ?? "totp"), algorithm: algorithm, digits: digits, period: period,
            counter: counter)
        parameters.pin = Secret(pin.utf8)
        self = try parameters.generator(secret: secret)
    }
}

extension Passkey {
    /// From a file's fields, the binary ones in base64.
    init(
        credentialID: String, rpID: String, userHandle: String, userName: String, displayName: String,
        key: String
    ) throws {
        func bytes(_ text: String, _ name: String) throws -> [UInt8] {
            guard let bytes = Base64.decode(text) else { throw Failure("Its \(name) is not base64.") }
            return bytes
        }
        try self.init(
            credentialID: bytes(credentialID, "credential ID"), rpID: rpID,
            userHandle: bytes(userHandle, "user handle"), userName: userName, displayName: displayName,
            key: SigningKey(pkcs8: Secret(bytes(key, "private key"))))
    }
}

extension JSON {
    func base32Secret() throws -> Secret {
        if self != .null, self != .string(string) { throw OTPError.invalidSecret("it is not text") }
        return try Secret(base32: string)
    }

    /// The array that a file is about. Without it the file is damaged, not empty.
    func list(_ key: String) throws -> [JSON] {
        guard self[key].isArray else {
            throw FileProblem.damaged("its list of \(key.lowercased()) is missing")
        }
        return self[key].items
    }

    /// An array of objects as a table from one member to another: group ids to their names, say.
    func table(from key: String, to value: String) -> [String: String] {
        Dictionary(items.map { ($0[key].string, $0[value].string) }) { first, _ in first }
    }
}

extension Secret {
    /// andOTP and Stratum hash an mOTP secret as it is spelled, and Fob as lower-case hexadecimal.
    init(motpText text: String) throws {
        guard let secret = try? Secret(hex: text), secret.revealHex() == text else {
            throw OTPError.invalidSecret("Fob can use an mOTP secret only in lower-case hexadecimal")
        }
        self = secret
    }
}
