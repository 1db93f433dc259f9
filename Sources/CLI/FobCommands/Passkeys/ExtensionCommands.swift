import FobCommandLine
import FobExtension
import FobLinux
import FobSession
import FobTerminal
import FobText
import FobVault

extension CommandHandler {
    static let browserExtension = CommandHandler(
        Command(
            "extension", summary: "Use passkeys and codes in Firefox and Chromium",
            details: "By itself, it lists the sites that accounts are linked to.")
    ) { context in
        let records = try context.session.unlock().accountRecords()
        let labels = records.accounts.all.byID.mapValues {
            $0.trashedAt == nil ? $0.label : "\($0.label), in the trash"
        }
        let links = records.sitesByAccount.sorted { $0.site < $1.site }.map {
            (site: $1.description, id: $0, label: labels[$0] ?? "an account on a key")
        }
        try context.printResult(
            StyledLine.table(
                links.map { [StyledLine($0.site, .bold), StyledLine($0.label)] }, widthLimit: 64),
            json: links.map {
                ["site": $0.site, "account": $0.label, "account_id": $0.id.description] as JSON
            }.json)
        if links.isEmpty {
            context.console.inform(
                "No account is linked to a site. Run 'fob extension install' to set up the extension.")
        }
    }

    static let installExtension = CommandHandler(
        Command(
            "extension install", summary: "Connect your browsers to Fob, and show how to load the extension")
    ) { context in
        let setup = try ExtensionSetup(registeringIn: context.environment)
        let browsers = setup.browsers
        let steps = browsers.map { StyledLine("  \($0.name): \(setup.loadingSteps(for: $0))") }
        let connectedNames = browsers.filter { $0.sandboxWarning(in: context.environment) == nil }.map(\.name)
        let confirmation =
            connectedNames.isEmpty ? "" : "\(connectedNames.formattedAsList("and")) can now connect to Fob. "
        for warning in browsers.compactMap({ $0.sandboxWarning(in: context.environment) }) {
            context.console.warn("\(warning)")
        }
        try context.printResult(
            ["\(confirmation)The extension is not in any store, so load it yourself:"] + steps + [
                "Pin its button. Alt+Shift+O fills a code."
            ],
            json: [
                "browsers": browsers.map(\.json), "extension": setup.unpackedFolder.description,
                "xpi": setup.archive.description,
            ])
        for caveat in browsers.compactMap(\.caveat) { context.console.inform("\(caveat)") }
    }

    static let uninstallExtension = CommandHandler(
        Command("extension uninstall", summary: "Disconnect your browsers from Fob")
    ) { context in
        let browsers = try SupportedBrowser.all(in: context.environment).filter { !$0.manifest.isAbsent }
        for browser in browsers { try browser.manifest.remove() }
        try context.printResult(
            browsers.map { "\($0.name) can no longer connect to Fob. Remove the extension there too." },
            json: ["browsers": browsers.map(\.json)])
        if browsers.isEmpty { context.console.inform("No browser was set up.") }
    }

    static let unlinkSite = CommandHandler(
        Command(
            "extension forget", operands: "SITE", count: 1...1, summary: "Unlink a site from its accounts")
    ) { context in
        let operand = context.arguments.operands[0]
        let site = (try? Site(operand))?.host ?? operand
        let count = try context.session.unlock().update { records in
            // Accounts are linked to a registrable domain, and the user may name one of its subdomains.
            let links = records.sitesByAccount.filter { $0.site.covers(host: site) }
            for link in links { records.removeSite(link.site, from: link.id) }
            return links.count
        }
        guard count > 0 else {
            throw Failure(
                "No account is linked to that site.", code: .noSingleMatch,
                advice: "Run 'fob extension' to see the links.")
        }
        try context.printResult(
            [
                plural(
                    count, one: "Unlinked 1 account from \(site)",
                    other: "Unlinked \(count.withThousandsSeparators) accounts from \(site)")
            ], json: ["site": site, "count": count])
    }
}

extension SupportedBrowser {
    fileprivate var json: JSON { ["name": name, "manifest": manifest.description] }
}
