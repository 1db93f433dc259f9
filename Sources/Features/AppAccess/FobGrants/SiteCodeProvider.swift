import FobAccounts
import FobPrompts
import FobSession
import FobText
import FobVault

/// Gives a web page the code of the account that is linked to its site.
package struct SiteCodeProvider {
    private enum WrongSiteAnswer {
        case cancel
        case fillOnce
        case fillAndLink
    }

    private let origin: String
    private let site: String
    private let session: Session
    private let keys: any KeyAccountProvider

    private static let promptTimeout = 300

    /// - Parameter site: The origin's registrable domain.
    package init(origin: String, site: String, session: Session, keys: any KeyAccountProvider) {
        self.origin = origin
        self.site = site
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
        let linkedSites = records.sites(of: account.ids).map(\.host)
        let isLinkedToThisSite = linkedSites.contains(site)
        if !isLinkedToThisSite {
            // An account that is linked only to other sites suggests that this page is phishing.
            let isLinkedElsewhere = !linkedSites.isEmpty
            switch isLinkedElsewhere ? try warn(that: account, belongsTo: linkedSites) : .fillAndLink {
            case .cancel: return nil
            case .fillOnce: break
            case .fillAndLink: try vault.update { $0.linkSite(account.ids[0], to: site) }
            }
        }
        return try account.freshCode(by: session.store.clock)
    }

    /// The only account that is linked to the site, or else the one that the user chooses.
    private func account(in records: Records, of vault: Vault, offeringAll: Bool) throws -> CodeSource? {
        func isSuggested(_ account: CodeSource) -> Bool {
            !offeringAll && records.sites(of: account.ids).map(\.host).contains(site)
        }
        var accounts = CodeSource.all(in: records, of: vault)
        let linked = VaultFirst(accounts.filter(isSuggested)) {
            let onKeys = keys.allAccounts(passwordsIn: records)
            accounts += onKeys
            return onKeys.filter(isSuggested)
        }.matches
        guard !accounts.isEmpty else {
            throw Failure("There is no account to fill a code from.", remedy: CodeRequestRemedy.addAccount)
        }
        if linked.count == 1 { return linked[0] }
        return try choose(among: linked.isEmpty ? accounts : linked, in: records, areLinked: !linked.isEmpty)
    }

    private func choose(among accounts: [CodeSource], in records: Records, areLinked: Bool) throws
        -> CodeSource?
    {
        let options = accounts.map { account in
            let otherSite = records.sites(of: account.ids).map(\.host).first { $0 != site }
            return otherSite.map { "\(account.label), linked to \($0)" } ?? account.label
        }
        let text =
            areLinked
            ? "Choose this site's account." : "Choose this site's account. It will be linked to \(site)."
        let consent = ConsentRequest(
            "Fill a Code?", text, facts: [.init("Site", origin)], confirmLabel: "Fill", options: options,
            timeout: Self.promptTimeout)
        return try ask(consent).map { accounts[$0] }
    }

    private func warn(that account: CodeSource, belongsTo sites: [String]) throws -> WrongSiteAnswer {
        let consent = ConsentRequest(
            "This Is Not the Account's Site",
            "A page that only looks like the real one would take the code and log in as you.",
            facts: [
                .init("This page is at", site), .init("Account", account.label),
                .init("Linked to", sites.joined(separator: ", ")),
            ], confirmLabel: "Fill Once Anyway", alternatives: ["Fill and Link to This Site"],
            timeout: Self.promptTimeout)
        // The confirm button has index 0, and the alternative has index 1.
        guard let index = try ask(consent) else { return .cancel }
        return index == 1 ? .fillAndLink : .fillOnce
    }

    private func ask(_ consent: ConsentRequest) throws -> Int? {
        try session.failingIfLocked { try session.suppliedPrompter?.ask(consent) }
    }
}
