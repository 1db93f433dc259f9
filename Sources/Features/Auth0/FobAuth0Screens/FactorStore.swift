import FobOTP

/// Somewhere that the secret of a TOTP enrollment can be stored.
package struct StorageLocation: Identifiable, Equatable, Sendable {
    package enum ID: Hashable, Sendable {
        case vault
        /// A security key. Its OATH salt tells it from another key that is later put in the same reader.
        case securityKey(reader: String, salt: [UInt8])
    }

    package let id: ID
    /// The label of its button.
    package let title: String

    package init(id: ID, title: String) {
        self.id = id
        self.title = title
    }

    package static let vault = StorageLocation(id: .vault, title: "In My Vault")
}

/// Stores what is enrolled, in an app that is itself an authenticator.
@MainActor package protocol FactorStore {
    /// The locations that can take a TOTP secret now.
    var locations: [StorageLocation] { get }

    func store(_ uri: OTPAuthURI, in location: StorageLocation.ID) async throws
    func store(recoveryCode: String, isConfirmed: Bool) async throws
}
