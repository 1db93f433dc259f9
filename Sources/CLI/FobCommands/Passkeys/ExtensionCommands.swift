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
            details:
                "By itself, it lists the sites that accounts are linked to, and says which browsers reach Fob."
        )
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
        if links.isEmpty { context.console.inform("No account is linked to a site.") }
        let statuses = (try? context.extensionSetup().statuses()) ?? []
        for status in statuses { context.console.inform(StyledLine(status.sentence)) }
        if !statuses.contains(where: \.works) {
            context.console.inform("Run 'fob extension status' to see what is left to do.")
        }
    }

    static let extensionStatus = CommandHandler(
        Command("extension status", summary: "Show which browsers reach Fob, and what is left to do")
    ) { context in try context.printStatuses(of: context.extensionSetup()) }

    static let installExtension = CommandHandler(
        Command(
            "extension install", summary: "Connect your browsers to Fob, and show how to load the extension")
    ) { context in
        let setup = try context.extensionSetup()
        try setup.connectAll()
        try context.printStatuses(of: setup)
    }

    static let uninstallExtension = CommandHandler(
        Command("extension uninstall", summary: "Disconnect your browsers from Fob")
    ) { context in
        let browsers = try ExtensionSetup.disconnectAll(
            context.environment, home: context.session.store.folder)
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

extension Context {
    fileprivate func extensionSetup() throws -> ExtensionSetup {
        try ExtensionSetup(environment, home: session.store.folder)
    }

    fileprivate func printStatuses(of setup: ExtensionSetup) throws {
        let statuses = setup.statuses()
        guard !statuses.isEmpty else { throw ExtensionSetup.noBrowser }
        try printResult(
            statuses.flatMap { $0.lines + [""] } + [StyledLine(ExtensionSetup.introduction)],
            json: [
                "browsers": statuses.map(\.json), "extension": setup.files.unpackedFolder.description,
                "xpi": setup.files.archive.description,
            ])
    }
}

extension BrowserStatus {
    fileprivate var lines: [StyledLine] {
        [StyledLine(sentence, .bold)]
            + steps.enumerated().flatMap { index, step in
                let command = step.action == .connect ? "fob extension install" : step.value
                return [StyledLine("  \(index + 1). \(step.text)")]
                    + (command.map { [StyledLine("       \($0)")] } ?? [])
            }
    }
}
