import FobLinux
import FobMaintenance
import FobOTP
import FobText

/// A browser with which Fob can register the extension's native-messaging host.
package struct SupportedBrowser: Sendable {
    package let name: String
    package let isFirefox: Bool
    private let program: String
    private let flatpakID: String
    private let folder: Path

    /// Every supported browser, whether or not it is installed.
    package static func all(in environment: Environment) throws -> [SupportedBrowser] {
        guard let home = environment.homeFolder else {
            throw Failure("There is no home folder to find browsers in.", remedy: SystemRemedy.setHome)
        }
        let settings =
            environment["XDG_CONFIG_HOME"].flatMap { $0.hasPrefix("/") ? Path($0) : nil } ?? home / ".config"
        let chromiums = [
            ("Chromium", "chromium", "org.chromium.Chromium", "chromium"),
            ("Chrome", "google-chrome", "com.google.Chrome", "google-chrome"),
            ("Brave", "brave-browser", "com.brave.Browser", "BraveSoftware/Brave-Browser"),
            ("Edge", "microsoft-edge", "com.microsoft.Edge", "microsoft-edge"),
            ("Vivaldi", "vivaldi", "com.vivaldi.Vivaldi", "vivaldi"),
        ]
        let firefox = SupportedBrowser(
            name: "Firefox", isFirefox: true, program: "firefox", flatpakID: "org.mozilla.firefox",
            folder: home / ".mozilla")
        return [firefox]
            + chromiums.map {
                SupportedBrowser(
                    name: $0, isFirefox: false, program: $1, flatpakID: $2, folder: settings / $3)
            }
    }

    package var manifest: Path {
        folder / (isFirefox ? "native-messaging-hosts" : "NativeMessagingHosts")
            / "\(ExtensionIdentity.hostName).json"
    }

    package func isPresent(in environment: Environment) -> Bool {
        folder.isFolder || [program, program + "-esr"].contains(where: environment.has)
            || isFlatpak(in: environment)
    }

    /// Why a Snap or Flatpak of this browser may not reach Fob, or `nil` if it is not installed that way.
    package func sandboxWarning(in environment: Environment) -> Message? {
        // Each Snap has a link to the snap program, though a wrapper script may come before it on the PATH.
        let isSnap = environment.paths(of: program).contains { $0.resolved.name == "snap" }
        guard isSnap || isFlatpak(in: environment) else { return nil }
        let packaging = isSnap ? "Snap" : "Flatpak"
        guard isFirefox else {
            return Message("\(name) from \(packaging) cannot start Fob.").suggesting(
                BrowserRemedy.installOrdinaryPackage)
        }
        return isSnap
            ? Message("Firefox from Snap can start Fob only through the desktop's WebExtensions portal.")
                .suggesting(BrowserRemedy.allowPortal)
            : Message("Firefox from Flatpak can start Fob only through xdg-native-messaging-proxy.")
                .suggesting(BrowserRemedy.installProxy)
    }

    private func isFlatpak(in environment: Environment) -> Bool {
        let installations = [Path("/var/lib"), environment.homeFolder.map { $0 / ".local/share" }].compactMap(
            \.self)
        return installations.contains { ($0 / "flatpak/app" / flatpakID).isFolder }
    }

    package func register(host: String) throws {
        try manifest.parent.makeFolder()
        try manifest.replace(with: Array((json(host: host).text + "\n").utf8))
    }

    /// The result of checking the host's registration, or `nil` if it is not registered with this browser.
    package func diagnostic(host: String?, in environment: Environment) -> Diagnostic? {
        guard !manifest.isAbsent else { return nil }
        let stored = try? JSON(parsing: manifest.open().readAll(limit: 1 << 16).revealBytes())
        guard stored != nil, stored == host.map(json) else {
            return Diagnostic(
                "extension", .warning, "\(manifest) does not point to this copy of Fob.",
                remedy: ExtensionRemedy.install)
        }
        return sandboxWarning(in: environment).map { Diagnostic("extension", .warning, $0) }
            ?? Diagnostic("extension", .ok, "\(name) can reach Fob.")
    }

    private func json(host: String) -> JSON {
        (["name": ExtensionIdentity.hostName, "description": "Fob", "path": host, "type": "stdio"] as JSON)
            .adding([
                "allowed_extensions": isFirefox ? [ExtensionIdentity.firefoxID] : nil,
                "allowed_origins": isFirefox ? nil : [ExtensionIdentity.chromiumOrigin],
            ])
    }
}
