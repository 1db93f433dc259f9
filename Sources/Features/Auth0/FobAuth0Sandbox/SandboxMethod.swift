import FobCrypto
import FobLinux
import FobOTP
import FobText

/// One of the sandbox user's authentication methods, from its start on.
struct SandboxMethod {
    private(set) var id: String
    let type: String
    let session = Base64.randomToken()
    /// The TOTP key, the code that was sent, the recovery code, the push ticket or the passkey's challenge.
    var secret: String
    var hasPhone = false
    private(set) var isConfirmed = false
    private var details: [String: JSON] = [:]
    private var misses = 0
    private let createdAt = WallClock.system.now

    private static let rpID = "localhost"
    private static let userHandle = Base64.encodeForURL(Array(Sandbox.user.id.utf8))

    init(starting body: JSON) throws(APIError) {
        type = body["type"].string
        id = type == "passkey" ? "passkey|new" : Self.newID(type)
        secret =
            ["totp": 20, "recovery-code": 15][type].map { Secret.random(byteCount: $0).revealBase32() }
            ?? Base64.randomToken()
        switch type {
        case "phone":
            try Self.allow(["type", "phone_number", "preferred_authentication_method"], in: body)
            let number = body["phone_number"].string
            guard number.hasPrefix("+"), (8...16).contains(number.count), UInt64(number) != nil else {
                throw APIError(field: "phone_number")
            }
            details = ["phone_number": .string(number), "preferred_authentication_method": .string("sms")]
            try update(with: .object(body.members.filter { $0.key.hasPrefix("preferred") }))
        case "email":
            try Self.allow(["type", "email"], in: body)
            guard body["email"].string.split(separator: "@").count == 2 else {
                throw APIError(field: "email")
            }
            details["email"] = body["email"]
        case "passkey":
            // The sandbox has one database connection, and its user one identity.
            for (field, only) in [
                "connection": "Username-Password-Authentication", "identity_user_id": Sandbox.user.id,
            ]
            where body.has(field) && body[field].string != only {
                throw APIError(field: field)
            }
        default: try Self.allow(["type"], in: body)
        }
    }

    /// A passkey is listed only once it exists.
    var isListed: Bool { isConfirmed || type != "passkey" }

    var delivery: (channel: String, recipient: String)? {
        (details["phone_number"] ?? details["email"]).map {
            (details["preferred_authentication_method"]?.string ?? "email", $0.string)
        }
    }

    var json: JSON {
        let common: JSON = [
            "id": id, "type": type, "created_at": TimeFormat.iso(createdAt),
            "usage": [type == "passkey" ? "primary" : "secondary"],
        ]
        return common.adding(["confirmed": type == "passkey" ? nil : isConfirmed]).merging(
            .object(details.sorted { $0.key < $1.key }.map { JSON.Member($0, $1) }))
    }

    func location(at origin: String) -> [String: String] {
        ["Location": "\(origin)/me/v1/authentication-methods/\(PercentCoding.encode(id))"]
    }

    func challenge(at origin: String) -> JSON {
        let (start, link) = (
            ["id": id, "auth_session": session] as JSON,
            "otpauth://totp/Fob%20Sandbox:\(PercentCoding.encode(Sandbox.user.email))?"
        )
        switch type {
        case "totp":
            return start.adding([
                "barcode_uri": link
                    + "secret=\(secret)&issuer=Fob%20Sandbox&algorithm=SHA1&digits=6&period=30",
                "manual_input_code": secret,
            ])
        case "push-notification":
            return start.adding([
                "barcode_uri": link + "enrollment_tx_id=\(secret)&base_url=\(PercentCoding.encode(origin))"
            ])
        case "recovery-code": return start.adding(["recovery_code": secret])
        case "passkey":
            let options: JSON = [
                "challenge": secret, "timeout": 60_000,
                "rp": ["id": Self.rpID, "name": "Fob Sandbox"] as JSON,
                "user": ["id": Self.userHandle, "name": Sandbox.user.email, "displayName": "Sandbox"] as JSON,
                "pubKeyCredParams": [-8, -7, -257].map { ["type": "public-key", "alg": $0] as JSON },
                "authenticatorSelection": ["residentKey": "required", "userVerification": "preferred"]
                    as JSON,
            ]
            return ["auth_session": session, "authn_params_public_key": options]
        default: return start
        }
    }

    func accepts(_ code: String) -> Bool {
        guard type == "totp" else { return code == secret }
        var verifier = try? Verifier(generator: .totp(secret: Secret(base32: secret)))
        return (try? verifier?.verify(code, at: WallClock.system.now)).map { $0 != .rejected } == true
    }

    mutating func update(with body: JSON) throws(APIError) {
        try Self.allow(
            (["recovery-code", "passkey"].contains(type) ? [] : ["name"])
                + (type == "phone" ? ["preferred_authentication_method"] : []), in: body)
        for member in body.members {
            guard member.value == .string(member.value.string),
                member.key == "name" || ["sms", "voice"].contains(member.value.string)
            else { throw APIError(field: member.key) }
            details[member.key] = member.value
        }
    }

    mutating func verify(with body: JSON) throws(APIError) {
        guard createdAt + 600 > WallClock.system.now, misses < 10 else {
            throw APIError(400, 1, "Invalid or expired auth_session")
        }
        let proof =
            ["passkey": ["authn_response"], "push-notification": [], "recovery-code": []][type] ?? [
                "otp_code"
            ]
        try Self.allow(["auth_session"] + proof, in: body)
        switch type {
        case "passkey": try register(body["authn_response"])
        case "push-notification":
            guard hasPhone else { throw APIError(403, 4, "The push enrolment is not complete") }
        case "recovery-code": break
        default:
            guard case .string(let code) = body["otp_code"] else { throw APIError(field: "otp_code") }
            misses += 1
            guard accepts(code) else { throw APIError(403, 4, "Invalid code") }
        }
        isConfirmed = true
    }

    /// WebAuthn's checks of a registration. No attestation is asked for.
    private mutating func register(_ credential: JSON) throws(APIError) {
        let response = credential["response"]
        try Self.allow(["clientDataJSON", "attestationObject", "transports"], in: response)
        guard
            let client = Base64.decodeFromURL(response["clientDataJSON"].string).flatMap({
                try? JSON(parsing: $0)
            }), client["type"].string == "webauthn.create",
            client["challenge"].string == secret, StrictURL(client["origin"].string)?.host == Self.rpID,
            let data = try? AuthenticatorData(
                CBOR(Base64.decodeFromURL(response["attestationObject"].string) ?? [])["authData"]?.asBytes
                    ?? []),
            (try? data.isForRelyingParty(Self.rpID)) == true, data.flags.contains(.userPresent),
            let (keyID, key) = data.credential, key.isUsable,
            Base64.decodeFromURL(credential["rawId"].string) == keyID
        else { throw APIError(400, 1, "The passkey failed verification") }
        id = Self.newID(type)
        details = [
            "key_id": .string(Base64.encodeForURL(keyID)),
            "public_key": .string(Base64.encode(key.cose.encoded)), "user_handle": .string(Self.userHandle),
            "identity_user_id": .string(Sandbox.user.id), "relying_party_id": .string(Self.rpID),
            "credential_backed_up": .bool(data.flags.contains(.backedUp)),
            "credential_device_type": .string(
                data.flags.contains(.backupEligible) ? "multi_device" : "single_device"),
        ]
    }

    private static func newID(_ type: String) -> String {
        "\(type)|dev_sandbox\(Secret.random(byteCount: 5).revealBase32())"
    }

    private static func allow(_ names: [String], in body: JSON) throws(APIError) {
        if let extra = body.members.first(where: { !names.contains($0.key) || $0.value == .null }) {
            throw APIError(field: String(extra.key.prefix(50)))
        }
    }
}
