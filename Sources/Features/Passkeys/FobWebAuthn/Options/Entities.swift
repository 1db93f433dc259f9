import FobText
import FoundationEssentials

/// The site that a credential is created for.
public struct RelyingPartyEntity: Hashable, Sendable {
    /// The domain that the credential belongs to, or `nil` for the origin's host.
    public var id: String?
    /// The site's name for itself. Any site can claim any name, so Fob never shows it.
    public var name: String

    /// Creates a description of a site.
    public init(id: String? = nil, name: String) {
        self.id = id
        self.name = name
    }
}

/// The account that a credential is created for.
public struct UserEntity: Hashable, Sendable {
    /// The user handle: 1 to 64 opaque bytes, which a discoverable credential returns at each sign-in.
    public var id: Data
    /// The username, such as an email address.
    public var name: String
    /// The person's name. It may be empty.
    public var displayName: String

    /// Creates a description of an account.
    public init(id: Data, name: String, displayName: String = "") {
        self.id = id
        self.name = name
        self.displayName = displayName
    }
}

/// A credential that a site allows or excludes.
public struct PublicKeyCredentialDescriptor: Hashable, Sendable {
    /// The credential's ID.
    public var id: Data
    /// How the site expects the authenticator to be reached, such as `usb`. It is only a hint.
    public var transports: [String]
    /// A descriptor of an unknown type matches no credential, but it still makes its list non-empty.
    private var type = publicKeyType

    /// Creates a descriptor of a public-key credential.
    public init(id: Data, transports: [String] = []) {
        self.id = id
        self.transports = transports
    }

    init(_ reader: OptionReader) throws {
        type = try reader.required("type").text()
        id = try reader.required("id").data()
        transports = try reader["transports"]?.hints ?? []
    }

    var json: JSON {
        let required: JSON = ["type": type, "id": id.base64URL]
        return required.adding(["transports": transports.isEmpty ? nil : transports])
    }

    fileprivate var isPublicKey: Bool { type == publicKeyType }
}

extension [PublicKeyCredentialDescriptor] {
    var publicKeyIDs: [Data] { filter(\.isPublicKey).map(\.id) }

    /// A credential without transports may be anywhere, and then the list says nothing.
    var transports: Set<String> {
        let lists = filter(\.isPublicKey).map(\.transports)
        return lists.contains(where: \.isEmpty) ? [] : Set(lists.joined())
    }
}

/// The only type of credential that WebAuthn defines.
let publicKeyType = "public-key"
