/// When a credential may be used without user verification. The raw values are those of CTAP's `credProtect`.
package enum CredentialProtection: Int, CaseIterable, Sendable {
    case verificationOptional = 1
    /// Verification is optional only if the site names the credential by its ID.
    case verificationOptionalWithID = 2
    case verificationRequired = 3

    /// - Parameter isNamed: Whether the request lists the credential's ID.
    package func needsVerification(isNamed: Bool) -> Bool {
        self == .verificationRequired || (self == .verificationOptionalWithID && !isNamed)
    }
}
