import FobAccounts
import FobPrompts
import FobSession
import FobText
import FobVault

/// Gives a web page the code of the account that has its site.
package struct SiteCodeProvider {
    private let destination: CodeDestination
    private let session: Session
    private let keys: any KeyAccountProvider
    private var page: WebPageAddress { destination.page }

    package init(for destination: CodeDestination, session: Session, keys: any KeyAccountProvider) {
        self.destination = destination
        self.session = session
        self.keys = keys
    }

    /// The code, or `nil` if the user cancels.
    ///
    /// - Parameter offeringAllAccounts: Whether to let the user choose any account, even if one is linked.
    package func code(offeringAllAccounts: Bool) throws -> String? {
        let vault = try session.unlock(to: "get a code", at: destination)
        let records = try vault.accountRecords()
        guard let account = try account(in: records, of: vault, offeringAll: offeringAllAccounts) else {
            return nil
        }
        let sites = records.sites(of: account.ids)
        // A page without a field may be any page that the user had open, so it is linked only if they say so.
        var shouldLink = destination.hasField
        switch sites.match(page) {
        case .sameSite:
            break
        case .sameDomain:
            // The user has just seen the account's site beside this page's. The rest of the domain stays unlinked.
            guard shouldLink else { break }
            try vault.update {
                $0.setSites($0.sites(of: account.ids) + [try Site(page.host)], of: account.ids)
            }
        case .unrelated:
            let mayBePhishing = !sites.isEmpty || verdict(for: account) == .imitation
            if mayBePhishing {
                let warning = destination.warning(about: account, linkedTo: sites)
                guard let answer = try session.askAboutSite(warning) else { return nil }
                shouldLink = answer == warning.firstAlternativeIndex
            }
            if shouldLink { try vault.update { $0.linkSite(account.ids[0], to: page.registrableDomain) } }
        }
        return try account.freshCode(by: session.store.clock)
    }

    private func verdict(for account: CodeSource) -> IssuerName.Verdict {
        IssuerName(account.subject.issuer).verdict(on: page)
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
        let closestFirst = accounts.map { (account: $0, match: match($0)) }.sorted { $0.match > $1.match }
        let options = closestFirst.map { option(for: $0.account, sites: records.sites(of: $0.account.ids)) }
        let picker = destination.picker(options, willLink: linked.isEmpty)
        return try session.askAboutSite(picker).map { closestFirst[$0].account }
    }

    private func option(for account: CodeSource, sites: [Site]) -> ConsentRequest.Option {
        let subject = account.subject
        var details = [subject.issuer, subject.name].filter { !$0.isEmpty }
        let title = details.isEmpty ? account.label : details.removeFirst()
        if account.source.isOnKey { details.append("on a security key") }
        if let closest = sites.max(by: { $0.match(page) < $1.match(page) }), closest.match(page) != .sameSite
        {
            details.append("linked to \(closest.hostAndPort)")
        }
        let isForThisSite = sites.isEmpty ? verdict(for: account) == .own : sites.match(page) != .unrelated
        return ConsentRequest.Option(
            title, subtitle: details.joined(separator: ", "), keywords: subject.tags + sites.map(\.host),
            isSuggested: isForThisSite)
    }
}
