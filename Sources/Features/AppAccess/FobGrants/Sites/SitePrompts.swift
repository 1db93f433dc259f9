import FobPrompts
import FobText
import FobVault

/// The questions about a web page's codes and accounts.
extension CodeDestination {
    private static let timeout = 300
    private static let danger =
        "A page that only looks like the real one would take the code and sign in as you."

    func picker(_ options: [ConsentRequest.Option], willLink: Bool) -> ConsentRequest {
        let text =
            switch (hasField, willLink) {
            case (false, _): "Fob found no empty field for a code on this page, so it will copy it."
            case (true, true): "Choose this site's account. It will be linked to \(page.registrableDomain)."
            case (true, false): "Choose this site's account."
            }
        return ConsentRequest(
            "\(verb) a Code?", text, facts: [.init("Site", origin)], confirmLabel: verb, options: options,
            style: .expected, timeout: Self.timeout)
    }

    /// Answer 0 gives the code once, and answer 1 also links the account. `sites` is empty for a look-alike.
    func warning(about account: CodeSource, linkedTo sites: [Site]) -> ConsentRequest {
        let hosts = Set(sites.map(\.host)).sorted().joined(separator: ", ")
        let facts: [ConsentRequest.Fact] = [
            .init("This page is at", page.registrableDomain), .init("Account", account.label),
        ]
        return ConsentRequest(
            sites.isEmpty ? "This Site May Be an Imitation" : "This Is Not the Account's Site",
            Self.danger, facts: sites.isEmpty ? facts : facts + [.init("Linked to", hosts)],
            confirmLabel: "\(verb) Once Anyway", alternatives: ["\(verb) and Link to This Site"],
            style: .warning, timeout: Self.timeout)
    }

    /// The one alternative adds the account without a site.
    func confirmation(ofAdding offer: PageOffer.Found, isImitation: Bool) -> ConsentRequest {
        let isChoice = offer.accounts.count > 1
        let accountFacts = isChoice ? [] : offer.accounts.map { ConsentRequest.Fact("Account", $0.label) }
        let text =
            isImitation
            ? "This site only resembles the account's. Add the account only if you are sure where you are."
            : "Fob will fill this account's codes on \(page.registrableDomain)."
        return ConsentRequest(
            "Add This Account?", text,
            facts: [.init("Site", origin)] + accountFacts + [.init("Read from", offer.source)],
            confirmLabel: isImitation ? "Add Anyway" : "Add",
            options: isChoice ? offer.accounts.map { .init($0.issuer, subtitle: $0.name) } : [],
            alternatives: isChoice ? [] : ["Add Without Linking"], style: isImitation ? .warning : .suggested,
            timeout: Self.timeout)
    }

    func offerOfFirstCode(of account: Account, isNew: Bool, warnings: [String]) -> ConsentRequest {
        var consent = ConsentRequest(
            isNew ? "Account Added" : "Fob Already Has This Account",
            (["The site will want a first code, to finish the setup."] + warnings).joined(separator: " "),
            facts: [.init("Account", account.label)], confirmLabel: "\(verb) the Code", style: .suggested,
            timeout: Self.timeout)
        consent.cancelLabel = "Not Now"
        return consent
    }
}
