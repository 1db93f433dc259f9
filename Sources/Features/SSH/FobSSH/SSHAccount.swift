import FobAccounts
import FobHardware
import FobKeyAccounts
import FobLinux
import FobOTP
import FobText
import FobVault

/// An account that has an ssh server among its sites.
package struct SSHAccount {
    private enum Storage {
        case vault(Account)
        case key(KeyAccount)
    }

    private let storage: Storage
    private let name: String
    private let sites: [Site]

    /// Finds the one account for a login. It never guesses.
    ///
    /// - Parameter keyAccounts: Reads the connected security keys. It is called only if the vault links the host to
    ///   an account that is not its own.
    package init(for login: SSHPrompt.Login, in records: Records, keyAccounts: () throws -> [KeyAccount])
        throws
    {
        func isServer(_ site: Site) -> Bool { site.isSSHServer(host: login.host, user: login.user) }
        let accounts = records.accounts
        var linked = accounts.active.map {
            SSHAccount(.vault($0), name: $0.details.name, sites: $0.details.sites)
        }

        let linkedIDs = Set(records.sitesByAccount.filter { isServer($0.site) }.map(\.id))
        let isLinkedToKey = !linkedIDs.isSubset(of: accounts.all.flatMap(\.ids))
        if !linkedIDs.isSubset(of: accounts.active.flatMap(\.ids)) {
            // An account that is in both places is the vault's, which needs no touch.
            let labelsInVault = Set(
                accounts.active.filter { $0.details.sites.contains(where: isServer) }.map(\.label))
            linked += try keyAccounts().filter { !labelsInVault.contains($0.label) }.map {
                SSHAccount(.key($0), name: $0.credential.name, sites: records.sites(of: [$0.id]))
            }
        }
        linked.removeAll { !$0.sites.contains(where: isServer) }
        if linked.isEmpty, isLinkedToKey {
            throw Failure(
                "\(login.host) is linked to an account on a security key, but Fob can read no key that has it.",
                code: .noAccountForHost, remedy: KeyAccountRemedy.listKeys)
        }
        guard !linked.isEmpty else {
            throw Failure("No account has \(login.host) among its sites.", code: .noAccountForHost)
        }

        // These go from the surest sign to the least sure. A web login on the same host often has the user's name
        // too, so the kind of site comes first. `google-authenticator` names an account after the user and the
        // machine's short name.
        let signs: [(SSHAccount) -> Bool] = [
            { $0.sites.contains { isServer($0) && $0.user == login.user } },
            { $0.sites.contains { isServer($0) && $0.scheme == "ssh" } },
            { $0.sites.contains { isServer($0) && $0.scheme == nil } },
            { [login.user, "\(login.user)@\(login.host)"].contains($0.name) },
            { $0.name.hasPrefix("\(login.user)@") },
        ]
        let matches = signs.reduce(linked) { rest, sign in
            rest.contains(where: sign) ? rest.filter(sign) : rest
        }
        guard matches.count == 1, let match = matches.first else {
            throw Failure(
                "Several accounts have \(login.host) among their sites, and Fob cannot tell which is for \(login.user).",
                code: .noSingleMatch)
        }
        self = match
    }

    private init(_ storage: Storage, name: String, sites: [Site]) {
        self.storage = storage
        self.name = name
        self.sites = sites
    }

    /// Returns a code that ssh has not had yet, or `nil` if the server must ask again. It may wait for the next code.
    package func takeCode(
        from vault: Vault, log: SSHCodeLog, willWait: (Double) -> Void,
        askForTouch: @escaping @Sendable (SecurityKey) -> Void
    ) throws -> Code? {
        let (id, period) =
            switch storage {
            case .vault(let account): (account.id, account.generator.period)
            case .key(let account): (account.id, account.credential.period)
            }
        let code = try log.unusedCode(of: id, period: period, willWait: willWait) { time in
            switch storage {
            case .vault(let account): try vault.takeCode(of: account, at: time)
            case .key(let account):
                try account.takeCode(at: time, clock: vault.store.clock) { askForTouch(account.key) }
            }
        }
        if code != nil { vault.recordUse(of: id) }
        return code
    }
}

extension Failure.Code {
    package static let noAccountForHost = Failure.Code("noAccountForHost", category: .noSingleMatch)
}
