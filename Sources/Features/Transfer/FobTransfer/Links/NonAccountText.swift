import FobText

/// The kinds of link or QR code that people mistake for an account's.
package enum NonAccountText: Sendable {
    case guardianEnrollment
    case microsoftEnrollment
    case duoEnrollment
    case oktaEnrollment
    case passkeySignIn
    case wifiNetwork
    case webLink
    case other

    private static let kindsByScheme: [String: NonAccountText] = [
        "fido:": .passkeySignIn, "phonefactor:": .microsoftEnrollment, "ms-msa:": .microsoftEnrollment,
        "duo:": .duoEnrollment, "oktaverify:": .oktaEnrollment, "wifi:": .wifiNetwork, "http:": .webLink,
        "https:": .webLink,
    ]

    /// Returns `nil` if `text` is a link to an account.
    package init?(_ text: String) {
        let start = text.prefix(4096).lowercased()
        // Guardian's link has a secret too, but only its app can finish the enrollment. A code cannot.
        // Few links have an underscore, and looking for one byte is much quicker.
        if start.utf8.contains(UInt8(ascii: "_")), start.contains("enrollment_tx_id=") {
            self = .guardianEnrollment
        } else if OTPLink.hasKnownScheme(text) {
            return nil
        } else {
            self = Self.kindsByScheme.first { start.hasPrefix($0.key) }?.value ?? .other
        }
    }

    /// Says what the text is without quoting any of it, since it may hold a token.
    package var explanation: Message {
        switch self {
        case .guardianEnrollment: "It is a Guardian push enrollment, which only Auth0's phone app can finish."
        case .microsoftEnrollment: "It is a push enrollment for Microsoft Authenticator."
        case .duoEnrollment: "It is a push enrollment for Duo."
        case .oktaEnrollment: "It is a push enrollment for Okta Verify."
        case .passkeySignIn: "It is a passkey sign-in, to scan with the phone that holds the passkey."
        case .wifiNetwork: "It is a Wi-Fi network."
        case .webLink: "It is a web link."
        case .other: "It is some other text."
        }
    }
}
