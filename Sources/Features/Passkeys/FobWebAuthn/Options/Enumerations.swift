/// How much a site wants a feature, such as user verification.
@nonexhaustive public enum RequirementLevel: String, Sendable {
    /// The ceremony must fail without the feature.
    case required = "required"
    /// The authenticator should use the feature if it can.
    case preferred = "preferred"
    /// The authenticator should avoid the feature if it can.
    case discouraged = "discouraged"
}

/// How an authenticator is attached to the computer.
@nonexhaustive public enum AuthenticatorAttachment: String, Sendable {
    /// It is part of the computer, as Fob's vault is.
    case platform = "platform"
    /// It moves between computers, as a security key does.
    case crossPlatform = "cross-platform"
}

/// Whether a site wants proof of the authenticator's make and model.
@nonexhaustive public enum AttestationConveyance: String, Sendable {
    /// The client removes the authenticator's attestation statement.
    case none = "none"
    /// The site would accept an anonymized statement. This client treats it as ``direct``.
    case indirect = "indirect"
    /// The client passes the authenticator's statement on unchanged.
    case direct = "direct"
    /// The site would like a statement that identifies the device. This client treats it as ``direct``.
    case enterprise = "enterprise"
}

/// A signature algorithm, by its number in the IANA registry of COSE algorithms.
public struct COSEAlgorithm: RawRepresentable, Hashable, Sendable {
    /// The registered number.
    public let rawValue: Int

    /// Creates the algorithm that has this registered number.
    public init(rawValue: Int) { self.rawValue = rawValue }

    /// ECDSA on P-256 with SHA-256.
    public static let es256 = COSEAlgorithm(rawValue: -7)
    /// EdDSA on Ed25519.
    public static let ed25519 = COSEAlgorithm(rawValue: -8)
    /// ECDSA on P-384 with SHA-384.
    public static let es384 = COSEAlgorithm(rawValue: -35)
    /// RSASSA-PKCS1-v1_5 with SHA-256.
    public static let rs256 = COSEAlgorithm(rawValue: -257)
}
