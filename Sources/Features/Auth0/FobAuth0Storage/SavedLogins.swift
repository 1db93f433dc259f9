import FobAuth0
import FobLinux
import FobText
import FobVault

extension RecordKind {
    fileprivate static let login = RecordKind("auth0 login", flags: .local)
    /// In the ledger, under its login's id.
    fileprivate static let lists = RecordKind("auth0 lists", flags: .local)
}

/// A tenant that the user is logged in to. Its tokens are in the vault, on this device only.
package struct SavedLogin: Equatable, Sendable {
    package let tenant: Tenant
    package let user: String

    package var label: String { "\(user) at \(tenant.label)" }
    package var json: JSON {
        ["domain": tenant.domain, "client_id": tenant.clientID, "user": user, "sandbox": tenant.isSandbox]
    }
}

extension Tenant {
    fileprivate var recordID: RecordID { RecordID(derivedFrom: Array("auth0 \(domain)".utf8)) }

    /// A sandbox may or may not have TLS, so a loopback address is tried both ways.
    package static func find(domain: String, clientID: String, authorities: Path?) async throws -> Tenant {
        var tenant = try Tenant(domain: domain, clientID: clientID)
        guard tenant.isSandbox || authorities != nil else { return tenant }
        var secure = try Tenant(domain: "https://" + tenant.domain, clientID: clientID)
        secure.certificateAuthorityFile = authorities?.resolved.description
        tenant.certificateAuthorityFile = secure.certificateAuthorityFile
        if (try? await Issuer(tenant)) != nil { return tenant }
        do { _ = try await Issuer(secure) } catch let error as Auth0Error
            where tenant.isSandbox && authorities == nil
        {
            throw Auth0Error(
                error.kind, "\(error) A sandbox must be running, and with --tls it takes --ca-file.")
        }
        return secure
    }
}

extension Records {
    package var savedLogins: [SavedLogin] {
        unpurged(.login).compactMap { _, record in
            guard
                var tenant = try? Tenant(
                    domain: record[text: "address"], clientID: record[text: "client id"]),
                let tokens = Tokens(storedText: record[text: "tokens"])
            else { return nil }
            tenant.certificateAuthorityFile = record[text: "authorities"].nonBlank
            return SavedLogin(tenant: tenant, user: tokens.user)
        }.sorted { $0.label < $1.label }
    }
}

extension Vault {
    package func login(to tenant: Tenant, route: Login.Route) -> Login {
        Login(tenant, route: route, store: VaultTokenStore(vault: self, tenant: tenant))
    }

    /// It starts from the lists that were last seen, which saves scarce calls.
    package func account(of login: SavedLogin, route: Login.Route) -> MyAccount {
        let record = usageLog[.lists, login.tenant.recordID]
        func list(_ name: String) -> [JSON]? {
            isFresh(name, in: record, of: login) ? (try? JSON(parsing: record[text: name]))?.items : nil
        }
        return MyAccount(
            login.tenant, tokens: self.login(to: login.tenant, route: route),
            knownFactors: list("factors")?.map { Factor(rawValue: $0.string) },
            knownMethods: list("methods")?.compactMap(AuthenticationMethod.init))
    }

    package func cacheLists(_ account: MyAccount, of login: SavedLogin) async {
        let lists = await [
            "factors": account.knownFactors?.map(\.rawValue).json,
            "methods": account.knownMethods?.map(\.storedJSON).json,
        ]
        try? updateUsageLog { ledger in
            var record = ledger[.lists, login.tenant.recordID]
            for (name, list) in lists {
                if !isFresh(name, in: record, of: login) { record[number: "\(name) time"] = store.clock.now }
                record[text: name] = list?.text ?? ""
            }
            record[text: "user"] = login.user
            ledger[.lists, login.tenant.recordID] = record
        }
    }

    /// Using a list does not make it younger.
    private func isFresh(_ name: String, in record: Record, of login: SavedLogin) -> Bool {
        record[text: "user"] == login.user && record[name] != nil
            && store.clock.now.subtractingSaturating(record[number: "\(name) time"] ?? 0)
                < (name == "factors" ? 3600 : 300)
    }
}

private struct VaultTokenStore: TokenStore {
    let vault: Vault
    let tenant: Tenant

    /// It has a lock of its own, since the vault's must not be held while a server is waited for.
    func update(_ change: (inout String?) throws -> Void) throws {
        try (vault.store.folder / "auth0.lock").withLock(timeout: 120) {
            let before = try vault.records { _, _ in false }[.login, tenant.recordID][text: "tokens"].nonBlank
            var tokens = before
            try change(&tokens)
            guard tokens != before else { return }
            let fields = [
                "address": tenant.address, "client id": tenant.clientID,
                "authorities": tenant.certificateAuthorityFile,
                "tokens": tokens,
            ]
            try vault.update { records in
                for (name, text) in fields {
                    records[.login, tenant.recordID][text: name] = tokens == nil ? "" : text ?? ""
                }
            }
        }
    }
}
