import FobText

extension Enrolment {
    /// What to enroll.
    public struct Target: Equatable, Sendable {
        /// The kind of method.
        public let factor: Factor
        /// The phone number or the email address that a code is sent to.
        public private(set) var address: String?
        /// Whether a phone gets a voice call instead of a text message.
        public private(set) var isByVoice = false
        /// Where a passkey is added.
        public private(set) var passkeyConfiguration = PasskeyConfiguration()

        /// An authenticator app.
        public static let totp = Target(factor: .totp)
        /// The Guardian phone app.
        public static let push = Target(factor: .push)
        /// A new recovery code.
        public static let recoveryCode = Target(factor: .recoveryCode)
        /// A passkey.
        public static let passkey = Target(factor: .passkey)

        /// A passkey for a user who has several identities, or whose tenant has several database connections.
        public static func passkey(connection: String? = nil, identityUserID: String? = nil) -> Target {
            Target(
                factor: .passkey,
                passkeyConfiguration: PasskeyConfiguration(
                    connection: connection, identityUserID: identityUserID))
        }

        /// A phone, which gets its codes by text message or by voice call.
        public static func phone(_ number: PhoneNumber, byVoice: Bool = false) -> Target {
            Target(factor: .phone, address: number.e164, isByVoice: byVoice)
        }

        /// An email address.
        ///
        /// - Throws: An error if the text cannot be an address, so that no request is spent on it.
        public static func email(_ text: String) throws(Auth0Error) -> Target {
            guard isPlausibleEmailAddress(text.trimmed) else {
                throw Auth0Error(.invalid, "An email address looks like name@example.com.")
            }
            return Target(factor: .email, address: text.trimmed)
        }

        /// The body of the request that starts the enrollment. Auth0's schema rejects `null`, so absent fields are left out.
        var requestBody: JSON {
            let body: JSON = ["type": factor.rawValue]
            switch factor {
            case .phone:
                return body.adding([
                    "phone_number": address, "preferred_authentication_method": isByVoice ? "voice" : "sms",
                ])
            case .email:
                return body.adding(["email": address])
            default:
                return body.adding([
                    "connection": passkeyConfiguration.connection,
                    "identity_user_id": passkeyConfiguration.identityUserID,
                ])
            }
        }

        private static func isPlausibleEmailAddress(_ address: String) -> Bool {
            let parts = address.split(separator: "@", omittingEmptySubsequences: false)
            guard parts.count == 2, !parts[0].isEmpty, address.utf8.count <= 254 else { return false }
            let labels = parts[1].split(separator: ".", omittingEmptySubsequences: false)
            // These characters could add a recipient or a header to the message.
            let hasSeparator = address.unicodeScalars.contains {
                $0.isControlOrFormat || $0.isBlank || ",;<>".unicodeScalars.contains($0)
            }
            return labels.count > 1 && !labels.contains("") && !hasSeparator
        }
    }
}
