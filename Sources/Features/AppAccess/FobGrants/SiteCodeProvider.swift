import FobAccounts
import FobPrompts
import FobSession
import FobText
import FobVault

/// Gives a web page the code of the account that has its site.
package struct SiteCodeProvider {
    private enum WrongSiteAnswer {
        case cancel
        case fillOnce
        case fillAndLink
    }

    private let origin: String
    private let page: WebPageAddress
    private let session: Session
    private let keys: any KeyAccountProvider

    private static let promptTimeout = 300

    package init(origin: String, page: WebPageAddress, session: Session, keys: any KeyAccountProvider) {
        self.origin = origin
        self.page = page
        self.session = session
        self.keys = keys
    }

    /// The code, or `nil` if the user cancels.
    ///
    /// - Parameter offeringAllAccounts: Whether to let the user choose any account, even if one is linked.
    package func code(offeringAllAccounts: Bool) throws -> String? {
        if try session.isLocked() {
            session.suppliedPrompter?.tell(
                "Type the passphrase of your Fob vault, to fill a code at \(origin). The site never sees it.")
        }
        let vault = try session.unlock()
        let records = try vault.accountRecords()
        guard let account = try account(in: records, of: vault, offeringAll: offeringAllAccounts) else {
            return nil
        }
        let sites = records.sites(of: account.ids)
        switch sites.match(page) {
        case .sameSite:
            break
        case .sameDomain:
            // The user has just seen the account's site beside this page's. The rest of the domain stays unlinked.
            try vault.update {
                $0.setSites($0.sites(of: account.ids) + [try Site(page.host)], of: account.ids)
            }
        case .unrelated:
            // An account that has only other sites suggests that this page is phishing.
            switch sites.isEmpty ? .fillAndLink : try warn(that: account, belongsTo: sites) {
            case .cancel: return nil
            case .fillOnce: break
            case .fillAndLink: try vault.update { $0.linkSite(account.ids[0], to: page.registrableDomain) }
            }
        }
        return try account.freshCode(by: session.store.clock)
    }

    /// The only account that has this site, or else the one that the user chooses.
    private func account(in records: Records, of vault: Vault, offeringAll: Bool) throws -> CodeSource? {
        func match(_ account: CodeSource) -> SiteMatch { records.sites(of: account.ids).match(page) }
        func isLinked(_ account: CodeSource) -> Bool { !offeringAll && match(account) == .sameSite }
        var accounts = CodeSource.all(in: records, of: vault)
        let linked = VaultFirst(accounts.filter(isLinked)) {
            let onKeys = keys.allAccounts(passwordsIn: records)
            accounts += onKeys
            return onKeys.filter(isLinked)
        }.matches
        guard !accounts.isEmpty else {
            throw Failure("There is no account to fill a code from.", remedy: CodeRequestRemedy.addAccount)
        }
        if linked.count == 1 { return linked[0] }
        guard linked.isEmpty else { return try choose(among: linked, in: records, areLinked: true) }
        let closestFirst = accounts.map { (account: $0, match: match($0)) }.sorted { $0.match > $1.match }
        return try choose(among: closestFirst.map(\.account), in: records, areLinked: false)
    }

    private func choose(among accounts: [CodeSource], in records: Records, areLinked: Bool) throws
        -> CodeSource?
    {
        let options = accounts.map { account in
            let sites = records.sites(of: account.ids)
            guard let closest = sites.max(by: { $0.match(page) < $1.match(page) }),
                closest.match(page) != .sameSite
            else { return account.label }
            return "\(account.label), linked to \(closest.hostAndPort)"
        }
        let text =
            areLinked
            ? "Choose this site's account."
            : "Choose this site's account. It will be linked to \(page.registrableDomain)."
        let consent = ConsentRequest(
            "Fill a Code?", text, facts: [.init("Site", origin)], confirmLabel: "Fill",
            options: options.map { ConsentRequest.Option($0) }, style: .expected,
            timeout: Self.promptTimeout)
        return try ask(consent).map { accounts[$0] }
    }

    private func warn(that account: CodeSource, belongsTo sites: [Site]) throws -> WrongSiteAnswer {
        let hosts = Set(sites.map(\.host)).sorted()
        let consent = ConsentRequest(
            "This Is Not the Account's Site",
            "A page that only looks like the real one would take the code and log in as you.",
            facts: [
                .init("This page is at", page.registrableDomain), .init("Account", account.label),
                .init("Linked to", hosts.joined(separator: ", ")),
            ], confirmLabel: "Fill Once Anyway", alternatives: ["Fill and Link to This Site"],
            style: .warning,
            timeout: Self.promptTimeout)
        // The confirm button has index 0, and the alternative has index 1.
        guard let index = try ask(consent) else { return .cancel }
        return index == 1 ? .fillAndLink : .fillOnce
    }

    private func ask(_ consent: ConsentRequest) throws -> Int? {
        try session.failingIfLocked { try session.suppliedPrompter?.ask(consent) }
    }
}
