import FobAuth0
import FobLinux
import FobText
import FobVault

extension Vault {
    /// A login whose tokens are stored in this vault.
    package func login(to tenant: Tenant, route: Login.Route, usesDPoP: Bool = false) -> Login {
        Login(
            Auth0Configuration(tenant: tenant, usesDPoP: usesDPoP), route: route,
            store: VaultTokenStore(vault: self, tenant: tenant))
    }
}

private struct VaultTokenStore: TokenStore {
    let vault: Vault
    let tenant: Tenant

    func update(_ change: (inout String?) throws -> Void) throws {
        // This has a lock of its own, because `change` waits for a server and the vault's lock must not be held that long.
        try (vault.store.folder / "auth0.lock").withLock(timeout: 120) {
            let oldTokens = try vault.records(where: Vault.skipAll)[.login, tenant.recordID][text: "tokens"]
                .nonBlank
            var tokens = oldTokens
            try change(&tokens)
            if tokens != oldTokens { try save(tokens) }
        }
    }

    /// Without tokens it clears every field, so that a logout leaves no trace of the tenant.
    private func save(_ tokens: String?) throws {
        let fields = [
            "address": tenant.address,
            "client id": tenant.clientID,
            "authorities": tenant.certificateAuthorityFile ?? "",
            "tokens": tokens ?? "",
        ]
        try vault.update { records in
            for (name, text) in fields {
                records[.login, tenant.recordID][text: name] = tokens == nil ? "" : text
            }
        }
    }
}
