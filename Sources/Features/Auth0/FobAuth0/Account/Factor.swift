/// A kind of authentication method. A tenant may have kinds that are not listed here.
public struct Factor: RawRepresentable, Hashable, Sendable {
    /// The name of the type in Auth0's API.
    public let rawValue: String

    /// Makes a factor from the name of its type in Auth0's API.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Time-based codes from an authenticator app.
    public static let totp = Factor(rawValue: "totp")
    /// Codes by text message or voice call.
    public static let phone = Factor(rawValue: "phone")
    /// Codes by email.
    public static let email = Factor(rawValue: "email")
    /// Push notifications to the Auth0 Guardian app.
    public static let push = Factor(rawValue: "push-notification")
    /// A code for when the other methods are lost.
    public static let recoveryCode = Factor(rawValue: "recovery-code")
    /// A passkey, which replaces the password.
    public static let passkey = Factor(rawValue: "passkey")

    static let password = Factor(rawValue: "password")
    private static let securityKey = Factor(rawValue: "webauthn-roaming")
    private static let deviceBiometrics = Factor(rawValue: "webauthn-platform")

    /// The factors that can be enrolled, in the order in which they are shown.
    package static let enrollable = [passkey, totp, push, phone, email, recoveryCode]

    /// The name to show to users.
    public var title: String {
        switch self {
        case .totp: "Authenticator App"
        case .phone: "Phone"
        case .email: "Email"
        case .push: "Guardian Push"
        case .recoveryCode: "Recovery Code"
        case .passkey: "Passkey"
        case .password: "Password"
        case .securityKey: "Security Key"
        case .deviceBiometrics: "Device Biometrics"
        default: rawValue
        }
    }
}
