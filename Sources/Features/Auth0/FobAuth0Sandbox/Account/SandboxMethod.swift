import FobLinux
import FobOTP
import FobText

/// One of the sandbox user's authentication methods, from the start of its enrollment.
struct SandboxMethod {
    /// The raw values are the types of Auth0's API.
    enum Kind: String, CaseIterable {
        case totp = "totp"
        case phone = "phone"
        case email = "email"
        case push = "push-notification"
        case recoveryCode = "recovery-code"
        case passkey = "passkey"

        var usage: String { self == .passkey ? "primary" : "secondary" }
    }

    private(set) var id: String
    let kind: Kind
    let authSession = Base64.randomToken()
    /// The TOTP key, the code that was sent, the recovery code, the push ticket or the passkey's challenge.
    var secret: String
    var isScannedByPhone = false
    private(set) var isConfirmed = false
    /// The fields of its JSON that depend on its kind.
    private var details: [String: JSON] = [:]
    private var codeAttempts = 0
    private let createdAt = WallClock.system.now

    private static let channelField = "preferred_authentication_method"
    private static let enrollmentLifetime: UInt64 = 600
    private static let codeAttemptLimit = 10

    init(starting body: JSON) throws(APIError) {
        guard let kind = Kind(rawValue: body["type"].string) else { throw APIError(invalidField: "type") }
        self.kind = kind
        id = kind == .passkey ? "passkey|new" : Self.newID(kind)
        secret =
            switch kind {
            case .totp: Secret.random(byteCount: 20).revealBase32()
            case .recoveryCode: Secret.random(byteCount: 15).revealBase32()
            default: Base64.randomToken()
            }

        switch kind {
        case .phone:
            try body.allowOnly(["type", "phone_number", Self.channelField])
            let number = body["phone_number"].string
            let isE164 = number.hasPrefix("+") && (8...16).contains(number.count) && UInt64(number) != nil
            guard isE164 else { throw APIError(invalidField: "phone_number") }
            details = ["phone_number": .string(number), Self.channelField: .string("sms")]
            try update(with: .object(body.members.filter { $0.key == Self.channelField }))
        case .email:
            try body.allowOnly(["type", "email"])
            guard body["email"].string.split(separator: "@").count == 2 else {
                throw APIError(invalidField: "email")
            }
            details["email"] = body["email"]
        case .passkey:
            try SandboxPasskeys.checkIdentity(in: body)
        case .totp, .push, .recoveryCode:
            try body.allowOnly(["type"])
        }
    }

    /// Auth0 lists an unfinished enrollment of every kind but passkeys.
    var isListed: Bool { isConfirmed || kind != .passkey }

    /// How its codes are sent, if they are.
    var delivery: (channel: String, recipient: String)? {
        guard let recipient = details["phone_number"] ?? details["email"] else { return nil }
        return (details[Self.channelField]?.string ?? "email", recipient.string)
    }

    var json: JSON {
        let common: JSON = [
            "id": id, "type": kind.rawValue, "created_at": TimeFormat.iso(createdAt), "usage": [kind.usage],
        ]
        let detailMembers = details.sorted { $0.key < $1.key }.map { JSON.Member($0.key, $0.value) }
        return common.adding(["confirmed": kind == .passkey ? nil : isConfirmed]).merging(
            .object(detailMembers))
    }

    func locationHeader(at origin: String) -> [String: String] {
        ["Location": "\(origin)/me/v1/authentication-methods/\(PercentCoding.encode(id))"]
    }

    /// The response to the start of its enrollment.
    func challenge(at origin: String) -> JSON {
        let common: JSON = ["id": id, "auth_session": authSession]
        let link = "otpauth://totp/Fob%20Sandbox:\(PercentCoding.encode(Sandbox.user.email))"
        switch kind {
        case .totp:
            return common.adding([
                "barcode_uri":
                    "\(link)?secret=\(secret)&issuer=Fob%20Sandbox&algorithm=SHA1&digits=6&period=30",
                "manual_input_code": secret,
            ])
        case .push:
            return common.adding([
                "barcode_uri": "\(link)?enrollment_tx_id=\(secret)&base_url=\(PercentCoding.encode(origin))"
            ])
        case .recoveryCode:
            return common.adding(["recovery_code": secret])
        case .passkey:
            return [
                "auth_session": authSession,
                "authn_params_public_key": SandboxPasskeys.creationOptions(challenge: secret),
            ]
        case .phone, .email:
            return common
        }
    }

    func accepts(_ code: String) -> Bool {
        guard kind == .totp else { return code == secret }
        guard var verifier = try? Verifier(generator: .totp(secret: Secret(base32: secret))),
            let outcome = try? verifier.verify(code, at: WallClock.system.now)
        else { return false }
        return outcome != .rejected
    }

    mutating func update(with body: JSON) throws(APIError) {
        switch kind {
        case .recoveryCode, .passkey: try body.allowOnly([])
        case .phone: try body.allowOnly(["name", Self.channelField])
        case .totp, .email, .push: try body.allowOnly(["name"])
        }
        for member in body.members {
            guard case .string(let text) = member.value,
                member.key == "name" || ["sms", "voice"].contains(text)
            else { throw APIError(invalidField: member.key) }
            details[member.key] = member.value
        }
    }

    mutating func verify(with body: JSON) throws(APIError) {
        let isExpired = createdAt + Self.enrollmentLifetime <= WallClock.system.now
        guard !isExpired, codeAttempts < Self.codeAttemptLimit else { throw .invalidSession }
        switch kind {
        case .passkey:
            try body.allowOnly(["auth_session", "authn_response"])
            details = try SandboxPasskeys.register(body["authn_response"], challenge: secret)
            id = Self.newID(kind)
        case .push:
            try body.allowOnly(["auth_session"])
            guard isScannedByPhone else {
                throw APIError(403, number: 4, "The push enrollment is not complete")
            }
        case .recoveryCode:
            try body.allowOnly(["auth_session"])
        case .totp, .phone, .email:
            try body.allowOnly(["auth_session", "otp_code"])
            guard case .string(let code) = body["otp_code"] else { throw APIError(invalidField: "otp_code") }
            codeAttempts += 1
            guard accepts(code) else { throw APIError(403, number: 4, "Invalid code") }
        }
        isConfirmed = true
    }

    private static func newID(_ kind: Kind) -> String {
        "\(kind.rawValue)|dev_sandbox\(Secret.random(byteCount: 5).revealBase32())"
    }
}

extension JSON {
    /// Rejects other keys and `null` values, as Auth0's schemas do.
    func allowOnly(_ keys: [String]) throws(APIError) {
        if let member = members.first(where: { !keys.contains($0.key) || $0.value == .null }) {
            throw APIError(invalidField: String(member.key.prefix(50)))
        }
    }
}
