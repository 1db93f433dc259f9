import FobCrypto
import FobOTP
import FobText

/// A registration's extensions, apart from `credProps` and `prf`.
package struct RegistrationExtensions: Hashable, Sendable {
    /// The AppID under which a security key may hold one of the excluded credentials.
    package var excludedAppID: String?
    package var protection: CredentialProtection?
    /// Whether the registration must fail if the authenticator cannot apply ``protection``.
    package var enforcesProtection = false
    /// A few bytes to store with the credential.
    package var credentialBlob: Secret?
    /// Whether the site wants to store a large blob later. It is never `discouraged`.
    package var largeBlob: RequirementLevel?
    /// Whether the site asks for `hmac-secret` by its older name, without any salts.
    package var wantsHMACSecret = false
    package var wantsMinimumPINLength = false

    package init() {}

    init(_ reader: OptionReader?) throws {
        guard let reader else { return }
        excludedAppID = try reader["appidExclude"]?.text().nonBlank
        let policyName = try reader["credentialProtectionPolicy"]?.text()
        protection = CredentialProtection.allCases.first { $0.policyName == policyName }
        enforcesProtection = try reader["enforceCredentialProtectionPolicy"]?.boolean() ?? false
        credentialBlob = try reader["credBlob"]?.secret()
        wantsHMACSecret = try reader["hmacCreateSecret"]?.boolean() ?? false
        wantsMinimumPINLength = try reader["minPinLength"]?.boolean() ?? false
        guard let blob = try reader["largeBlob"] else { return }
        guard try blob["read"] == nil, try blob["write"] == nil else {
            throw WebAuthnError(
                .notSupported, message: "extensions.largeBlob can read or write only when signing in.")
        }
        largeBlob = try blob["support"]?.text() == "required" ? .required : .preferred
    }

    /// The protection without which the registration must fail. Every authenticator gives the lowest level.
    var requiredProtection: CredentialProtection? {
        enforcesProtection && protection != .verificationOptional ? protection : nil
    }

    var json: JSON {
        JSON.object([]).adding([
            "appidExclude": excludedAppID,
            "credentialProtectionPolicy": protection?.policyName,
            "enforceCredentialProtectionPolicy": enforcesProtection ? true : nil,
            "credBlob": credentialBlob?.base64URL,
            "largeBlob": largeBlob.map { ["support": $0.rawValue] as JSON },
            "hmacCreateSecret": wantsHMACSecret ? true : nil,
            "minPinLength": wantsMinimumPINLength ? true : nil,
        ])
    }
}

/// A sign-in's extensions, apart from `appid` and `prf`.
package struct AuthenticationExtensions: Hashable, Sendable {
    package var readsCredentialBlob = false
    package var readsLargeBlob = false
    package var largeBlobToWrite: Secret?

    package init() {}

    /// - Parameter allowedCount: The length of the request's `allowCredentials`.
    init(_ reader: OptionReader?, allowedCount: Int) throws {
        readsCredentialBlob = try reader?["getCredBlob"]?.boolean() ?? false
        guard let blob = try reader?["largeBlob"] else { return }
        guard try blob["support"] == nil else {
            throw WebAuthnError(
                .notSupported, message: "extensions.largeBlob.support is only for creating a credential.")
        }
        readsLargeBlob = try blob["read"]?.boolean() ?? false
        largeBlobToWrite = try blob["write"]?.secret()
        guard try largeBlobToWrite == nil || (blob["read"] == nil && allowedCount == 1) else {
            throw WebAuthnError(
                .notSupported,
                message: "extensions.largeBlob.write needs exactly one of allowCredentials, and no read.")
        }
    }

    var usesLargeBlob: Bool { readsLargeBlob || largeBlobToWrite != nil }

    var json: JSON {
        let blob = JSON.object([]).adding([
            "read": readsLargeBlob ? true : nil, "write": largeBlobToWrite?.base64URL,
        ])
        return JSON.object([]).adding([
            "getCredBlob": readsCredentialBlob ? true : nil, "largeBlob": usesLargeBlob ? blob : nil,
        ])
    }
}

extension CredentialProtection {
    fileprivate var policyName: String {
        switch self {
        case .verificationOptional: "userVerificationOptional"
        case .verificationOptionalWithID: "userVerificationOptionalWithCredentialIDList"
        case .verificationRequired: "userVerificationRequired"
        }
    }
}

extension Secret {
    var base64URL: String { Base64.encodeForURL(revealBytes()) }
}
