import FobCommandLine
import FobExtension
import FobLinux
import FobMaintenance
import FobSession
import FobTerminal
import FobText
import FobVault

extension CommandHandler {
    static let browserExtension = CommandHandler(
        Command(
            "extension", summary: "Passkeys and codes in Firefox and Chromium",
            details: "By itself it lists the sites that accounts are tied to.")
    ) { context in
        let records = try context.session.unlock().accountRecords()
        let labels = records.accounts.all.byID.mapValues {
            $0.label + ($0.trashedAt == nil ? "" : ", in the trash")
        }
        let ties = records.sitesByAccount.sorted { $0.site < $1.site }.map {
            (site: $1, id: $0, label: labels[$0] ?? "an account on a key")
        }
        try context.printResult(
            StyledLine.table(
                ties.map { [StyledLine($0.site, .bold), StyledLine($0.label)] }, widthLimit: 64),
            json: ties.map {
                ["site": $0.site, "account": $0.label, "account_id": $0.id.description] as JSON
            }.json)
        if ties.isEmpty {
            context.console.inform(
                "No account is tied to a site. 'fob extension install' sets the extension up.")
        }
    }

    static let installExtension = CommandHandler(
        Command(
            "extension install", summary: "Let your browsers reach Fob, and say how to load the extension")
    ) { context in
        let browsers = try SupportedBrowser.all(in: context.environment).filter {
            $0.isPresent(in: context.environment)
        }
        guard !browsers.isEmpty else {
            throw Failure("Neither Firefox nor a Chromium browser was found. Install one first.")
        }
        let host = try ThisProcess.sibling(hostProgram)
        for browser in browsers { try browser.register(host: host) }
        // As installed, or else as built.
        let prefix = Path(host).parent.parent.parent
        let folder = (prefix / "share/fob").isFolder ? prefix / "share/fob" : prefix / "browser"
        let steps = browsers.map { browser -> StyledLine in
            browser.isFirefox
                ? "  Firefox: at about:debugging, choose This Firefox, Load Temporary Add-on and \(folder / "fob.xpi")"
                : "  \(browser.name): at chrome://extensions, turn on Developer mode, and choose Load unpacked and \(folder / "extension")"
        }
        let ready = browsers.filter { $0.sandboxWarning(in: context.environment) == nil }.map(\.name)
        let opening = ready.isEmpty ? "" : "\(ready.formattedAsList("and")) can reach Fob now. "
        browsers.compactMap { $0.sandboxWarning(in: context.environment) }.map { Message($0) }.forEach(
            context.console.warn)
        try context.printResult(
            ["\(opening)The extension is in no store, so load it yourself:"] + steps + [
                "Pin its button. Alt+Shift+O fills a code."
            ],
            json: [
                "browsers": browsers.map(\.json), "extension": (folder / "extension").description,
                "xpi": (folder / "fob.xpi").description,
            ])
        if browsers.contains(where: \.isFirefox) {
            context.console.inform(
                "That lasts until Firefox quits. In Firefox ESR, turn xpinstall.signatures.required off and open the file, to keep it."
            )
        }
    }

    static let uninstallExtension = CommandHandler(
        Command("extension uninstall", summary: "Keep your browsers from reaching Fob")
    ) { context in
        let browsers = try SupportedBrowser.all(in: context.environment).filter { !$0.manifest.isAbsent }
        for browser in browsers { try browser.manifest.remove() }
        try context.printResult(
            browsers.map { "\($0.name) no longer reaches Fob. Remove the extension there too." },
            json: ["browsers": browsers.map(\.json)])
        if browsers.isEmpty { context.console.inform("No browser was set up.") }
    }

    static let forgetSite = CommandHandler(
        Command("extension forget", operands: "SITE", count: 1...1, summary: "Untie a site from its accounts")
    ) { context in
        let site =
            StrictURL(context.arguments.operands[0])?.host ?? context.arguments.operands[0].lowercased()
        let count = try context.session.unlock().update { records in
            let ties = records.sitesByAccount.filter { ".\(site)".hasSuffix(".\($0.site)") }
            for tie in ties { records.unlinkSite(tie.id, from: tie.site) }
            return ties.count
        }
        guard count > 0 else {
            throw Failure(
                "No account is tied to that site. Run 'fob extension' to see them.", code: .noSingleMatch)
        }
        try context.printResult(
            ["Untied \(count.counted("account")) from \(site)"], json: ["site": site, "count": count])
    }
}

private let hostProgram = "fob-extension"

extension SupportedBrowser {
    fileprivate var json: JSON { ["name": name, "manifest": manifest.description] }
}

extension Context {
    var extensionDiagnostics: [Diagnostic] {
        ((try? SupportedBrowser.all(in: environment)) ?? []).compactMap {
            $0.diagnostic(host: try? ThisProcess.sibling(hostProgram), in: environment)
        }
    }
}
