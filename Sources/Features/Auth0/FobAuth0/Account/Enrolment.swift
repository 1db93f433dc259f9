import FobOTP
import FobText

/// An enrolment that has been started, and waits for ``MyAccount/confirm(_:with:)``.
public struct Enrolment: Equatable, Sendable, CustomStringConvertible, CustomReflectable {
    /// What to enrol.
    public struct Target: Equatable, Sendable {
        public let factor: Factor
        let fields: JSON

        public static let totp = Target(factor: .totp, fields: [:])
        public static let push = Target(factor: .push, fields: [:])
        public static let recoveryCode = Target(factor: .recoveryCode, fields: [:])
        public static let passkey = Target(factor: .passkey, fields: [:])

        /// A passkey for a user who has several identities, or whose tenant has several database connections.
        public static func passkey(connection: String? = nil, identityUserID: String? = nil) -> Target {
            Target(
                factor: .passkey,
                fields: JSON.object([]).adding(["connection": connection, "identity_user_id": identityUserID])
            )
        }

        public static func phone(_ number: PhoneNumber, byVoice: Bool = false) -> Target {
            Target(
                factor: .phone,
                fields: [
                    "phone_number": number.e164, "preferred_authentication_method": byVoice ? "voice" : "sms",
                ])
        }

        /// - Throws: If it cannot be an address, before any call is spent on it.
        public static func email(_ text: String) throws(Auth0Error) -> Target {
            let address = text.trimmed
            let parts = address.split(separator: "@", omittingEmptySubsequences: false)
            guard parts.count == 2, !parts[0].isEmpty,
                case let labels = parts[1].split(separator: ".", omittingEmptySubsequences: false),
                labels.count > 1,
                !labels.contains(""), address.utf8.count <= 254,
                !address.unicodeScalars.contains(where: {
                    $0.isControlOrFormat || $0.isBlank || ",;<>".unicodeScalars.contains($0)
                })
            else { throw Auth0Error(.invalid, "An email address looks like name@example.com.") }
            return Target(factor: .email, fields: ["email": address])
        }
    }

    /// What has to happen next.
    @nonexhaustive public enum Step: Equatable, Sendable {
        /// Give the secret to an authenticator, and confirm with its code.
        case addToAuthenticator(OTPAuthURI)
        /// Confirm with the code that has been sent. To send another, start again.
        case enterSentCode
        /// Show this as a QR code to the Guardian phone app, and confirm with nothing once that has it.
        case scanWithGuardian(String)
        /// Have the user save this, which is never given again, and confirm with nothing.
        case saveRecoveryCode(String)
        /// Create a passkey with these WebAuthn options for this origin, and confirm with its JSON.
        case createPasskey(options: String, origin: String)
    }

    let target: Target
    public let step: Step
    package let id: String
    let authSession: String

    public var description: String { "an enrolment of \(target.factor.rawValue)" }
    public var customMirror: Mirror { Mirror(self, children: []) }

    /// - Parameter location: The only place where a passkey's id is. Nothing is ever sent to it.
    package init(
        _ target: Target, answer json: JSON, location: String?, tenant: Tenant,
        excluding passkeys: [[UInt8]] = []
    ) throws {
        let segment = location?.utf8.split(separator: UInt8(ascii: "/")).last.map {
            PercentCoding.decode($0)
        }
        guard let id = json["id"].string.nonBlank ?? segment,
            let session = json["auth_session"].string.nonBlank
        else { throw Auth0Error.unreadable }
        (self.target, self.id, self.authSession) = (target, id, session)
        func required(_ name: String) throws -> String {
            guard let text = json[name].string.nonBlank else { throw Auth0Error.unreadable }
            return text
        }
        switch target.factor {
        case .totp:
            guard let uri = try? OTPAuthURI(parsing: required("barcode_uri")), uri.generator.kind == .totp
            else { throw Auth0Error.unreadable }
            step = .addToAuthenticator(uri)
        case .push: step = .scanWithGuardian(try required("barcode_uri"))
        case .recoveryCode: step = .saveRecoveryCode(try required("recovery_code"))
        case .passkey:
            let options = json["authn_params_public_key"]
            let host = tenant.isSandbox ? "localhost" : tenant.url.host ?? ""
            let rpID = options["rp"]["id"].string.nonBlank ?? host
            // Otherwise any tenant could replace the user's passkey for another site.
            guard rpID.isDomainName, rpID == host || rpID.contains(".") && host.hasSuffix(".\(rpID)") else {
                throw Auth0Error(
                    .forbidden,
                    "The tenant wants a passkey for another domain than \(host). Log in at its custom domain."
                )
            }
            let excluded =
                options["excludeCredentials"].items
                + passkeys.map { ["type": "public-key", "id": Base64.encodeForURL($0)] }
            let own = JSON.object(options.members.filter { $0.key != "excludeCredentials" }).adding([
                "excludeCredentials": excluded
            ])
            step = .createPasskey(options: own.text, origin: "https://\(rpID)")
        default: step = .enterSentCode
        }
    }

    /// The body of the request that verifies it.
    func verification(with proof: String) throws -> JSON {
        let start: JSON = ["auth_session": authSession]
        switch step {
        case .scanWithGuardian, .saveRecoveryCode: return start
        case .addToAuthenticator, .enterSentCode:
            return start.adding(["otp_code": try Self.normalizedCode(proof)])
        case .createPasskey:
            // Auth0's schema refuses the rest of what a browser gives.
            let made = (try? JSON(parsing: proof)) ?? .null
            guard made.has("id") else { throw Auth0Error(.invalid, "That is not a credential's JSON.") }
            let response = JSON.object(
                made["response"].members.filter {
                    ["clientDataJSON", "attestationObject", "transports"].contains($0.key)
                })
            return start.adding([
                "authn_response": JSON.object(made.members.filter { $0.key != "response" }).adding([
                    "response": response
                ])
            ])
        }
    }

    /// The digits of a code as it was typed or pasted. One that cannot be right is not worth a call.
    package static func normalizedCode(_ typed: String) throws(Auth0Error) -> String {
        let digits = typed.filter { !$0.isWhitespace && $0 != "-" }.map(\.wholeNumberValue)
        guard (4...10).contains(digits.count), digits.allSatisfy({ $0 ?? 10 < 10 }) else {
            throw Auth0Error(.invalid, "The code is usually six digits. Check it.")
        }
        return digits.compactMap { $0.map(String.init) }.joined()
    }
}

extension Enrolment.Step: CustomStringConvertible, CustomReflectable {
    /// Without its secret.
    public var description: String { "<step>" }
    public var customMirror: Mirror { Mirror(self, children: []) }
}
