import FobLinux
import FobText

/// The browsers that Fob has registered with, and what the user must still do in each.
package struct ExtensionSetup: Sendable {
    package let browsers: [SupportedBrowser]
    /// The extension as Chromium loads it.
    package let unpackedFolder: Path
    /// The extension as Firefox loads it.
    package let archive: Path

    /// Registers the native-messaging host with every browser that is installed.
    package init(registeringIn environment: Environment) throws {
        browsers = try SupportedBrowser.all(in: environment).filter { $0.isPresent(in: environment) }
        guard !browsers.isEmpty else {
            throw Failure(
                "Neither Firefox nor a Chromium browser was found.", remedy: BrowserRemedy.installBrowser)
        }
        let host = try Helper.extensionHost.path()
        for browser in browsers { try browser.register(host: host) }
        // The extension is in share/fob once installed, and in browser/ in a source tree.
        let prefix = Path(host).parent.parent.parent
        let folder = (prefix / "share/fob").isFolder ? prefix / "share/fob" : prefix / "browser"
        unpackedFolder = folder / "extension"
        archive = folder / "fob.xpi"
    }

    package func path(for browser: SupportedBrowser) -> Path { browser.isFirefox ? archive : unpackedFolder }

    package func loadingSteps(for browser: SupportedBrowser) -> String {
        browser.isFirefox
            ? "At about:debugging, choose This Firefox, Load Temporary Add-on and \(archive)"
            : "At chrome://extensions, turn on Developer mode, and choose Load unpacked and \(unpackedFolder)"
    }
}

extension SupportedBrowser {
    /// What the user should know before they rely on the extension in this browser.
    package var caveat: String? {
        guard isFirefox else { return nil }
        return
            "Firefox removes a temporary add-on when it quits. To keep it in Firefox ESR, turn xpinstall.signatures.required off and open the file."
    }
}
