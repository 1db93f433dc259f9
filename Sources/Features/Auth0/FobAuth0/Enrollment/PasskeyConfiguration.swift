/// Where Auth0 adds a new passkey. A user with one identity in one database connection needs neither value.
public struct PasskeyConfiguration: Equatable, Sendable {
    /// The name of the database connection, which is sent as `connection`.
    public var connection: String?
    /// The ID of one of the user's linked identities, which is sent as `identity_user_id`.
    public var identityUserID: String?

    /// Makes a configuration. Auth0 chooses whatever is left out.
    public init(connection: String? = nil, identityUserID: String? = nil) {
        self.connection = connection
        self.identityUserID = identityUserID
    }
}
