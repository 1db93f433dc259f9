import FobText
import FoundationEssentials

/// An app's settings for Auth0, which can be read from a file.
public struct Auth0Configuration: Equatable, Sendable {
    /// The tenant, and your application there.
    public var tenant: Tenant
    /// Whether a login binds its tokens to a key with DPoP (RFC 9449).
    public var usesDPoP: Bool
    /// Where new passkeys are added.
    public var passkeys: PasskeyConfiguration

    /// Makes a configuration in code.
    public init(tenant: Tenant, usesDPoP: Bool = false, passkeys: PasskeyConfiguration = .init()) {
        self.tenant = tenant
        self.usesDPoP = usesDPoP
        self.passkeys = passkeys
    }

    /// Reads a property list or a JSON file. The `Auth0.plist` of an iOS app works as it is.
    ///
    /// `Domain` and `ClientId` are required. `Audience`, `UseDPoP`, `PasskeyConnection` and `PasskeyIdentityUserId` are
    /// optional, and other keys are ignored.
    public init(contentsOf file: URL) throws(Auth0Error) {
        let name = file.lastPathComponent.escapingControlCharacters
        guard file.isFileURL, let data = try? Data(contentsOf: file) else {
            throw Auth0Error(.notFound, "The configuration file \(name) cannot be read.")
        }
        guard let contents = FileContents(data) else {
            throw Auth0Error(
                .invalid,
                "\(name) must be a property list or JSON with a Domain and a ClientId, and values of the right types."
            )
        }
        self.init(
            tenant: try Tenant(
                domain: contents.domain, clientID: contents.clientID, audience: contents.audience),
            usesDPoP: contents.usesDPoP ?? false,
            passkeys: PasskeyConfiguration(
                connection: contents.passkeyConnection, identityUserID: contents.passkeyIdentityUserID))
    }
}

private struct FileContents: Decodable {
    let domain: String
    let clientID: String
    let audience: String?
    let usesDPoP: Bool?
    let passkeyConnection: String?
    let passkeyIdentityUserID: String?

    enum CodingKeys: String, CodingKey {
        case domain = "Domain"
        case clientID = "ClientId"
        case audience = "Audience"
        case usesDPoP = "UseDPoP"
        case passkeyConnection = "PasskeyConnection"
        case passkeyIdentityUserID = "PasskeyIdentityUserId"
    }
}

extension FileContents {
    init?(_ data: Data) {
        if let contents = try? JSONDecoder().decode(Self.self, from: data) {
            self = contents
        } else if let contents = try? PropertyListDecoder().decode(Self.self, from: data) {
            self = contents
        } else {
            return nil
        }
    }
}
