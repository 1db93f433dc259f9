import FobCrypto
import FobText
import FobVault

/// How much a site wants something. An unknown word counts as none.
enum Requirement: String {
    case required = "required"
    case preferred = "preferred"
    case discouraged = "discouraged"
}

/// What `navigator.credentials.create` is given.
struct CreationOptions {
    let rpID: String?
    let userHandle: [UInt8]
    let userName: String
    let displayName: String
    let challenge: [UInt8]
    /// COSE numbers, the most wanted first.
    let algorithms: [Int]
    let seconds: Double
    let excluded: [[UInt8]]
    let attachment: VaultCeremony.AuthenticatorKind?
    let prefersKey: Bool
    let discoverability: Requirement
    let verification: Requirement
    let wantsAttestation: Bool
    let wantsProperties: Bool
    let prf: PRFInputs?

    init(_ options: OptionReader) throws {
        let (site, user, selection) = try (
            options.required("rp"), options.required("user"), options["authenticatorSelection"]
        )
        _ = try site.required("name").text()
        rpID = try site["id"]?.text()
        userHandle = try user.required("id").bytes(1...64)
        userName = try user.required("name").text(limit: Passkey.nameLimit)
        displayName = try user.required("displayName").text(limit: Passkey.nameLimit)
        challenge = try options.required("challenge").bytes()
        let parameters = try options.required("pubKeyCredParams").list().map {
            try ($0.required("type").text(), $0.required("alg").number())
        }
        algorithms =
            parameters.isEmpty
            ? [-7, -257] : parameters.compactMap { $0 == "public-key" ? Int(exactly: $1) : nil }
        (seconds, excluded) = try (options.seconds(), options["excludeCredentials"]?.credentialIDs() ?? [])
        attachment = try VaultCeremony.AuthenticatorKind(
            rawValue: selection?["authenticatorAttachment"]?.text() ?? "")
        prefersKey = try options["hints"]?.list().first?.text() == "security-key"
        let needsResidentKey = try selection?["requireResidentKey"]?.flag() == true
        discoverability =
            try selection?["residentKey"]?.demand() ?? (needsResidentKey ? .required : .discouraged)
        verification = try selection?["userVerification"]?.demand() ?? .preferred
        wantsAttestation = try ["direct", "indirect", "enterprise"].contains(options["attestation"]?.text())
        wantsProperties = try options["extensions"]?["credProps"]?.flag() == true
        prf = try options["extensions"]?["prf"].map { try PRFInputs($0, allowed: nil) }
        guard !algorithms.isEmpty else {
            throw WebAuthnError.notSupported("pubKeyCredParams has no entry of type public-key.")
        }
    }
}

/// What `navigator.credentials.get` is given.
struct RequestOptions {
    let rpID: String?
    let challenge: [UInt8]
    let seconds: Double
    /// `nil` asks for a discoverable credential. A list of only unknown types is empty, and allows none.
    let allowed: [[UInt8]]?
    let verification: Requirement
    let prf: PRFInputs?
    /// The URL under which the site registered keys with U2F, before it had WebAuthn.
    let appID: String?

    init(_ options: OptionReader) throws {
        (rpID, challenge, seconds) = try (
            options["rpId"]?.text(), options.required("challenge").bytes(), options.seconds()
        )
        let allowed = try options["allowCredentials"].flatMap {
            try $0.list().isEmpty ? nil : $0.credentialIDs()
        }
        self.allowed = allowed
        verification = try options["userVerification"]?.demand() ?? .preferred
        prf = try options["extensions"]?["prf"].map { try PRFInputs($0, allowed: allowed ?? []) }
        appID = try options["extensions"]?["appid"]?.text()
    }
}

/// The PRF extension's inputs, hashed into the salts that an authenticator takes.
struct PRFInputs {
    let salts: [[UInt8]]
    private(set) var saltsByCredential: [[UInt8]: [[UInt8]]] = [:]

    var isEmpty: Bool { salts.isEmpty && saltsByCredential.isEmpty }

    /// One or two, or none.
    func salts(for credentialID: [UInt8]) -> [[UInt8]] { saltsByCredential[credentialID] ?? salts }

    /// - Parameter allowed: `nil` at creation.
    fileprivate init(_ prf: OptionReader, allowed: [[UInt8]]?) throws {
        func salts(_ values: OptionReader) throws -> [[UInt8]] {
            try [values.required("first"), values["second"]].compactMap {
                try $0.map { try sha256("WebAuthn PRF\0".utf8 + $0.bytes()) }
            }
        }
        self.salts = try prf["eval"].map(salts) ?? []
        guard let entries = try prf["evalByCredential"]?.entries() else { return }
        guard let allowed, !allowed.isEmpty || entries.isEmpty else {
            throw WebAuthnError.notSupported("extensions.prf.evalByCredential needs allowCredentials.")
        }
        for (key, values) in entries {
            guard let id = Base64.decodeFromURL(key), !id.isEmpty, allowed.contains(id) else {
                throw WebAuthnError(
                    "SyntaxError",
                    "A key of extensions.prf.evalByCredential is not an ID in allowCredentials.")
            }
            saltsByCredential[id] = try salts(values)
        }
    }
}

extension OptionReader {
    fileprivate func demand() throws -> Requirement? { try Requirement(rawValue: text()) }

    /// A site's timeout is only a hint.
    fileprivate func seconds() throws -> Double {
        try self["timeout"].map { min(600, max(10, try $0.number() / 1000)) } ?? 300
    }

    fileprivate func credentialIDs() throws -> [[UInt8]] {
        try list().compactMap {
            let (type, id) = try ($0.required("type").text(), $0.required("id").bytes())
            return type == "public-key" ? id : nil
        }
    }
}
