import FobLinux
import FobOTP
import FobText
import FoundationEssentials

/// One way in which the user can log in, or give a second factor.
public struct AuthenticationMethod: Hashable, Identifiable, Sendable {
    /// Auth0's ID for the method.
    public let id: String
    /// The kind of method.
    public let factor: Factor
    /// The name that the user gave it.
    public let name: String?
    /// A phone number or an email address, which Auth0 may have masked.
    public let address: String?
    /// Whether it is in use. This is false for an enrollment that was never finished.
    public let isConfirmed: Bool
    /// When it was added, in Unix seconds.
    public let createdAt: UInt64?
    /// A passkey's credential ID.
    let credentialID: [UInt8]?

    /// Makes a method for a test, a preview, or your own ``AccountOperations``.
    public init(
        id: String, factor: Factor, name: String? = nil, address: String? = nil, isConfirmed: Bool = true,
        creationDate: Date? = nil
    ) {
        self.id = id
        self.factor = factor
        self.name = name
        self.address = address
        self.isConfirmed = isConfirmed
        self.createdAt = creationDate?.unixTime
        self.credentialID = nil
    }

    /// Reads Auth0's JSON. Only an ID and a type are required, and unknown fields are ignored.
    package init?(_ json: JSON) {
        guard let id = json["id"].string.nonBlank, let type = json["type"].string.nonBlank else { return nil }
        self.id = id
        factor = Factor(rawValue: type)
        name = json["name"].string.nonBlank
        address = json["phone_number"].string.nonBlank ?? json["email"].string.nonBlank
        // Passkeys and passwords have no such field, and are listed only once they are in use.
        isConfirmed = json["confirmed"] != .bool(false)
        createdAt = TimeFormat.parse(json["created_at"].string)
        credentialID = json["key_id"].string.nonBlank.flatMap(Base64.decode)
    }

    /// When it was added.
    public var creationDate: Date? { createdAt.map { Date(timeIntervalSince1970: TimeInterval($0)) } }

    /// The text to show to users: its name, or else its address, or else the title of its factor.
    public var title: String { name ?? address ?? factor.title }

    /// Whether it can have a name. Auth0 stores none for recovery codes, passkeys and passwords.
    public var canBeRenamed: Bool { ![.recoveryCode, .passkey, .password].contains(factor) }

    /// The output for scripts, which rely on these field names.
    package var json: JSON {
        [
            "id": id, "type": factor.rawValue, "name": name, "address": address, "confirmed": isConfirmed,
            "created_at": createdAt,
        ]
    }

    /// JSON that the failable initializer reads back as an equal value.
    package var storedJSON: JSON {
        json.adding(["email": address, "key_id": credentialID.map(Base64.encodeForURL)])
    }
}
