import FobOTP
import FoundationEssentials

/// An ``Authenticator``'s answer to a sign-in.
public struct Assertion: Hashable, Sendable {
    /// The ID of the credential that signed.
    public var credentialID: Data
    /// The hash of the relying party's ID, the flags and the signature counter (WebAuthn, section 6.1).
    public var authenticatorData: Data
    /// The signature of the authenticator data followed by the client data's hash. An ECDSA signature is in DER.
    public var signature: Data
    /// How the authenticator is attached.
    public var attachment: AuthenticatorAttachment
    /// The account's user handle, which a discoverable credential must return.
    public var userHandle: Data?
    /// One output for each of the request's PRF salts, or none if they were not evaluated.
    public var prfOutputs: [Secret] = []
    /// The credential's large blob, if the request reads it and there is one.
    package var largeBlob: Secret?
    package var hasWrittenLargeBlob = false

    /// Creates an answer that has no user handle and no extensions.
    public init(
        credentialID: Data, authenticatorData: Data, signature: Data, attachment: AuthenticatorAttachment
    ) {
        self.credentialID = credentialID
        self.authenticatorData = authenticatorData
        self.signature = signature
        self.attachment = attachment
    }
}
