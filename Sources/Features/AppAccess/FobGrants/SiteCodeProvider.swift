import FobPrompts
import FobSession
import FobText
import FobVault

/// Gives a web page the code of the account that is tied to its site.
package struct SiteCodeProvider {
    private let origin: String
    private let site: String
    private let session: Session
    private let keys: any KeyAccountProvider

    /// - Parameter site: The origin's registrable domain.
    package init(origin: String, site: String, session: Session, keys: any KeyAccountProvider) {
        (self.origin, self.site, self.session, self.keys) = (origin, site, session, keys)
    }

    /// `nil` if the user would rather not.
    ///
    /// - Parameter isChoosing: Offers every account, even if one is tied.
    package func code(offeringAllAccounts isChoosing: Bool) throws -> String? {
        if try session.isLocked() {
            session.suppliedPrompter?.tell(
                "Type the passphrase of your Fob vault, to fill a code at \(origin). The site never sees it.")
        }
        let vault = try session.unlock()
        let records = try vault.accountRecords()
        let inVault = CodeSource.all(in: records, of: vault)
        func tied(among accounts: [CodeSource]) -> [CodeSource] {
            isChoosing ? [] : accounts.filter { records.sites(of: $0.ids).contains(site) }
        }
        // Keys are slow to look at, so they come in only when the vault has no answer.
        let all = tied(among: inVault).isEmpty ? inVault + keys.allAccounts(passwordsIn: records) : inVault
        guard !all.isEmpty else { throw Failure("There is no account to fill a code from. Add one first.") }
        let known = tied(among: all)
        guard
            let account = try known.count == 1
                ? known[0] : choose(among: known.isEmpty ? all : known, in: records, isTied: !known.isEmpty)
        else { return nil }
        let sites = records.sites(of: account.ids)
        if !sites.contains(site) {
            guard let isToStay = try sites.isEmpty ? true : warn(that: account, belongsTo: sites) else {
                return nil
            }
            if isToStay { try vault.update { $0.linkSite(account.ids[0], to: site) } }
        }
        return try account.freshCode(by: session.store.clock)
    }

    private func choose(among accounts: [CodeSource], in records: Records, isTied: Bool) throws -> CodeSource?
    {
        let options = accounts.map { account in
            ([account.label] + records.sites(of: account.ids).filter { $0 != site }.prefix(1)).joined(
                separator: ", of ")
        }
        let consent = ConsentRequest(
            "Fill a Code?", "Choose this site's account." + (isTied ? "" : " It will be tied to \(site)."),
            facts: [.init("Site", origin)], confirmLabel: "Fill", options: options, timeout: 300)
        return try ask(consent).map { accounts[$0] }
    }

    /// Whether to tie it here too, or `nil` to fill nothing.
    private func warn(that account: CodeSource, belongsTo sites: [String]) throws -> Bool? {
        let consent = ConsentRequest(
            "This Is Not the Account's Site",
            "A page that only looks like the real one would take the code and log in as you.",
            facts: [
                .init("This page is at", site),
                .init("\(account.label) belongs to", sites.formattedAsList("and")),
            ], confirmLabel: "Fill Once Anyway",
            alternatives: ["It Belongs Here Too"], timeout: 300)
        return try ask(consent).map { $0 == 1 }
    }

    private func ask(_ consent: ConsentRequest) throws -> Int? {
        try session.failingIfLocked { try session.suppliedPrompter?.ask(consent) }
    }
}
