import FobLinux
import FobMaintenance
import FobText

/// Connects the browsers on this computer to Fob, and says how far each has got. The app, `fob extension`
/// and the checks of `fob doctor` all show this.
package struct ExtensionSetup: Sendable {
    package static let introduction =
        "The extension brings your passkeys and codes to the browser. It is not in any store, so you load it yourself. Then pin its button. Alt+Shift+O fills a code."
    package static let noBrowser = Failure(
        "Neither Firefox nor a Chromium browser was found.", remedy: ExtensionRemedy.installBrowser)

    package let files: ExtensionFiles
    private let browsers: [InstalledBrowser]
    private let home: Path

    /// - Parameter home: Fob's own folder, where the host notes each browser's last contact.
    package init(_ environment: Environment, home: Path) throws {
        files = try ExtensionFiles()
        browsers = try InstalledBrowser.all(in: environment)
        self.home = home
    }

    package func statuses() -> [BrowserStatus] {
        browsers.map {
            BrowserStatus(
                HostRegistration(browser: $0, installed: files), contact: BrowserContact(of: $0, home: home))
        }
    }

    package func connect(_ browser: InstalledBrowser) throws {
        try HostRegistration(browser: browser, installed: files).write()
    }

    package func connectAll() throws {
        for browser in browsers where browser.canEverReachFob { try connect(browser) }
    }

    /// Returns the browsers that were connected. It also cleans up after those that are no longer installed.
    package static func disconnectAll(_ environment: Environment, home: Path) throws -> [InstalledBrowser] {
        let folders = try UserFolders(environment)
        let possible = SupportedBrowser.all.flatMap { make in
            [.native, .flatpak].map { InstalledBrowser(make: make, packaging: $0, folders: folders) }
        }
        let connected = try InstalledBrowser.all(in: environment).filter {
            $0.canEverReachFob && $0.hasRegistration
        }
        for browser in possible { try browser.removeRegistration() }
        let contacts = BrowserContact.folder(in: home)
        if !contacts.isAbsent { try contacts.removeTree() }
        return connected
    }

    /// The extension is optional, and few people want it in every browser. So this says nothing until a browser
    /// is connected, and nothing of unfinished ones once another works.
    package func diagnostics() -> [Diagnostic] {
        let statuses = statuses()
        let isUnfinished = statuses.contains { $0.state == .waiting } && !statuses.contains(where: \.works)
        return statuses.compactMap { status in
            let message = Message(status.sentence)
            return switch status.state {
            case .working: Diagnostic("extension", .ok, message)
            case .outdated: Diagnostic("extension", .warning, message, remedy: ExtensionRemedy.install)
            case .waiting where isUnfinished, .unsupported where isUnfinished:
                Diagnostic("extension", .warning, message, remedy: ExtensionRemedy.finishSetup)
            case .waiting, .unsupported, .notConnected: nil
            }
        }
    }
}
