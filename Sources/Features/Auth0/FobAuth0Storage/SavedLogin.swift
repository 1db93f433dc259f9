import FobAuth0
import FobText
import FobVault

extension RecordKind {
    static let login = RecordKind("auth0 login", flags: .local)
}

extension Tenant {
    /// The ID of this tenant's login, and of its cached lists.
    var recordID: RecordID { RecordID(derivedFrom: Array("auth0 \(domain)".utf8)) }
}

/// A login to a tenant. Its tokens are in the vault, on this device only.
package struct SavedLogin: Equatable, Sendable {
    package let tenant: Tenant
    package let user: String
    /// Whether the tenant has rejected it as expired or revoked.
    package let hasEnded: Bool

    package var label: String { "\(user) at \(tenant.label)" }

    package var json: JSON {
        [
            "domain": tenant.domain, "client_id": tenant.clientID, "user": user, "sandbox": tenant.isSandbox,
            "ended": hasEnded,
        ]
    }
}

extension SavedLogin {
    /// Returns `nil` for the empty record that a logout leaves.
    fileprivate init?(_ record: Record) {
        guard var tenant = try? Tenant(domain: record[text: "address"], clientID: record[text: "client id"]),
            let tokens = Tokens(storedText: record[text: "tokens"])
        else { return nil }
        tenant.certificateAuthorityFile = record[text: "authorities"].nonBlank
        self.init(tenant: tenant, user: tokens.user, hasEnded: tokens.hasEnded)
    }
}

extension Records {
    package var savedLogins: [SavedLogin] {
        unpurged(.login).compactMap { _, record in SavedLogin(record) }.sorted { $0.label < $1.label }
    }
}
