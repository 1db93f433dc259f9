import FobExtension
import FobLinux
import FobText
import Observation

/// The browsers on this computer, what is left to do in each, and whether the extension works there.
@MainActor @Observable package final class BrowserSetupModel {
    package private(set) var statuses: [BrowserStatus] = []
    /// Why there is no browser to show, or empty.
    package private(set) var problem = ""
    private let controller: VaultController
    private let environment: Environment
    private let refreshQueue = SerialTaskQueue()
    @ObservationIgnored private var watcher: VaultFolderWatcher?

    package init(_ preferences: PreferencesModel) {
        controller = preferences.controller
        environment = preferences.environment
    }

    /// The user may have installed a browser or changed a permission while another window had the focus.
    package var isFocused: Bool { controller.isFocused }

    /// Refreshes whenever an extension greets Fob.
    package func startWatching() {
        watcher = try? VaultFolderWatcher { [weak self] in self?.refresh() }
        refresh()
    }

    package func stopWatching() { watcher = nil }

    @discardableResult
    package func refresh() -> Task<Void, Never> {
        refreshQueue.enqueue { [self] in
            do {
                statuses = try await runBlocking {
                    [environment, home = controller.home, watchFolders = watcher?.watchFolders] in
                    try? BrowserContact.makeFolder(in: home)
                    watchFolders?([BrowserContact.folder(in: home)])
                    return try ExtensionSetup(environment, home: home).statuses()
                }
                problem = statuses.isEmpty ? ExtensionSetup.noBrowser.appText : ""
            } catch {
                statuses = []
                problem = error.appText
            }
        }
    }

    package func connect(_ browser: InstalledBrowser) async {
        await controller.reportingErrors("Could Not Connect \(browser.name)") {
            try await runBlocking { [environment, home = controller.home] in
                try ExtensionSetup(environment, home: home).connect(browser)
            }
        }
        await refresh().value
    }

    package func open(_ command: [String]) async {
        await controller.reportingErrors("Could Not Open Browser") {
            try Subprocess(arguments: command).detach(input: "")
        }
    }

    package func reportCopy() { controller.toasts.show("Copied") }
}
