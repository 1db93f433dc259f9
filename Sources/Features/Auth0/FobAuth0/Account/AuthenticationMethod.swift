import FobLinux
import FobText

/// A kind of authentication method. A tenant may have kinds that are not listed here.
public struct Factor: RawRepresentable, Hashable, Sendable {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    public static let totp = Factor(rawValue: "totp")
    /// Text messages and voice calls.
    public static let phone = Factor(rawValue: "phone")
    public static let email = Factor(rawValue: "email")
    public static let push = Factor(rawValue: "push-notification")
    public static let recoveryCode = Factor(rawValue: "recovery-code")
    public static let passkey = Factor(rawValue: "passkey")

    /// Those that can be enrolled, in the order in which they are shown.
    package static let enrollable = [passkey, totp, push, phone, email, recoveryCode]

    /// For users.
    public var title: String {
        [
            "totp": "Authenticator App", "phone": "Phone", "email": "Email",
            "push-notification": "Guardian Push", "recovery-code": "Recovery Code",
            "passkey": "Passkey", "password": "Password", "webauthn-roaming": "Security Key",
            "webauthn-platform": "Device Biometrics",
        ][rawValue] ?? rawValue
    }
}

/// One way in which the user can log in, or prove that it is them.
public struct AuthenticationMethod: Hashable, Identifiable, Sendable {
    public let id: String
    public let factor: Factor
    /// What the user has called it.
    public let name: String?
    /// A phone number or an email address, which may be masked.
    public let address: String?
    /// False for an enrolment that was never finished.
    public let isConfirmed: Bool
    /// In Unix seconds.
    public let createdAt: UInt64?
    /// A passkey's credential ID.
    let keyID: [UInt8]?

    /// `nil` without an id and a type. Whatever else is missing or unknown does no harm.
    package init?(_ json: JSON) {
        guard let id = json["id"].string.nonBlank, let type = json["type"].string.nonBlank else { return nil }
        (self.id, factor, name) = (id, Factor(rawValue: type), json["name"].string.nonBlank)
        address = json["phone_number"].string.nonBlank ?? json["email"].string.nonBlank
        (isConfirmed, createdAt) = (
            json["confirmed"] != .bool(false), TimeFormat.parse(json["created_at"].string)
        )
        keyID = json["key_id"].string.nonBlank.flatMap(Base64.decode)
    }

    /// For users.
    public var title: String { name ?? address ?? factor.title }

    /// Auth0 keeps no name for the others.
    public var canBeRenamed: Bool {
        ![.recoveryCode, .passkey, Factor(rawValue: "password")].contains(factor)
    }

    /// These names are a promise to scripts.
    package var json: JSON {
        [
            "id": id, "type": factor.rawValue, "name": name, "address": address, "confirmed": isConfirmed,
            "created_at": createdAt,
        ]
    }

    /// What ``init(_:)`` reads back whole.
    package var storedJSON: JSON {
        json.adding(["email": address, "key_id": keyID.map(Base64.encodeForURL)])
    }
}
