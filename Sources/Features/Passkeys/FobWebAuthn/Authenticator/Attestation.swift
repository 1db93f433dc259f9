import FobOTP
import FoundationEssentials

/// An ``Authenticator``'s answer to a registration.
public struct Attestation: Hashable, Sendable {
    /// Proof of which kind of authenticator made a credential.
    public struct Statement: Hashable, Sendable {
        /// The name of the statement's format, such as `packed`.
        public var format: String
        /// The statement as one CBOR map. The client passes these bytes on unchanged.
        public var cbor: Data

        /// Creates a statement.
        public init(format: String, cbor: Data) {
            self.format = format
            self.cbor = cbor
        }
    }

    /// The authenticator data, with the new credential's ID and COSE public key (WebAuthn, section 6.1).
    public var authenticatorData: Data
    /// How the authenticator is attached.
    public var attachment: AuthenticatorAttachment
    /// Whether the authenticator can find the credential without being given its ID.
    public var isDiscoverable: Bool
    /// The attestation statement, or `nil` for the format `none`.
    public var statement: Statement?
    /// How the authenticator can be reached, such as `usb` or `internal`.
    public var transports: [String] = []
    /// Whether the credential supports the PRF extension.
    public var supportsPRF = false
    /// One output for each of the request's PRF salts, or none if they were not evaluated.
    public var prfOutputs: [Secret] = []
    package var supportsLargeBlob = false

    /// Creates an answer that has no statement and no extensions.
    public init(authenticatorData: Data, attachment: AuthenticatorAttachment, isDiscoverable: Bool) {
        self.authenticatorData = authenticatorData
        self.attachment = attachment
        self.isDiscoverable = isDiscoverable
    }
}
