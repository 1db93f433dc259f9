import FobAccounts
import FobLinux
import FobPrompts
import FobSession
import FobText
import FobVault

/// Adds the account that a web page offers, linked to the page's site, and then offers its first code.
package struct SiteAccountAdder {
    private let destination: CodeDestination
    private let session: Session

    package init(for destination: CodeDestination, session: Session) {
        self.destination = destination
        self.session = session
    }

    /// Returns the first code, or `nil` if the user declines the account or the code.
    package func add(from offer: PageOffer) throws -> String? {
        let page = destination.page
        let found = try offer.accounts(on: page)
        let vault = try session.unlock(to: "add an account", at: destination)
        let isImitation = found.accounts.contains { IssuerName($0.issuer).verdict(on: page) == .imitation }
        let confirmation = destination.confirmation(ofAdding: found, isImitation: isImitation)
        guard let answer = try session.askAboutSite(confirmation) else { return nil }
        let shouldLink = answer != confirmation.firstAlternativeIndex
        let details = found.accounts[shouldLink ? answer : 0]

        let results = try vault.update { records in
            let results = try records.add([details], at: session.store.clock.now)
            for result in results where shouldLink { records.linkSite(result.id, to: page.registrableDomain) }
            return results
        }
        // The code is made from what the vault holds, so no site ever gets a code of an account that was not stored.
        let records = try vault.accountRecords()
        let accounts = records.accounts.active
        guard let result = results.first, let account = accounts.first(where: { $0.id == result.id }) else {
            throw Failure("The account was deleted as soon as it was added.", remedy: CommonRemedy.tryAgain)
        }
        let warnings = result.warnings(for: details, storedAs: account, among: accounts).map(\.description)
        let question = destination.offerOfFirstCode(
            of: account, isNew: result != .alreadyThere(account.id), warnings: warnings)
        guard try session.askAboutSite(question) != nil else { return nil }
        return try CodeSource(account, in: records, of: vault).freshCode(by: session.store.clock)
    }
}
