import FobSession
import FobSupport

/// A browser that can be told where the extension's host is.
package struct Browser: Sendable {
    package let name: String
    package let isFirefox: Bool
    private let program: String
    private let folder: Path

    /// Whether they are there or not.
    package static func all(in environment: Environment) throws -> [Browser] {
        guard let home = environment.homeFolder else {
            throw Failure("There is no home folder to find browsers in. Set HOME.")
        }
        let settings =
            environment["XDG_CONFIG_HOME"].flatMap { $0.hasPrefix("/") ? Path($0) : nil } ?? home / ".config"
        let chromiums = [
            ("Chromium", "chromium", "chromium"), ("Chrome", "google-chrome", "google-chrome"),
            ("Brave", "brave-browser", "BraveSoftware/Brave-Browser"),
            ("Edge", "microsoft-edge", "microsoft-edge"), ("Vivaldi", "vivaldi", "vivaldi"),
        ]
        return [Browser(name: "Firefox", isFirefox: true, program: "firefox", folder: home / ".mozilla")]
            + chromiums.map { Browser(name: $0, isFirefox: false, program: $1, folder: settings / $2) }
    }

    package var manifest: Path {
        folder / (isFirefox ? "native-messaging-hosts" : "NativeMessagingHosts")
            / "\(Extension.hostName).json"
    }

    package func isPresent(in environment: Environment) -> Bool {
        folder.isFolder || [program, program + "-esr"].contains(where: environment.has)
    }

    package func register(host: String) throws {
        try manifest.parent.makeFolder()
        try manifest.replace(with: Array((json(host: host).text + "\n").utf8))
    }

    /// `nil` if the host is not registered with it.
    package func finding(host: String?) -> Finding? {
        guard !manifest.isAbsent else { return nil }
        let stored = try? JSON(parsing: manifest.open().readAll(limit: 1 << 16).revealBytes())
        return stored != nil && stored == host.map(json)
            ? Finding("extension", .ok, "\(name) can reach Fob.")
            : Finding(
                "extension", .warning, "\(manifest) does not lead to this Fob. Run 'fob extension install'.")
    }

    private func json(host: String) -> JSON {
        (["name": Extension.hostName, "description": "Fob", "path": host, "type": "stdio"] as JSON).adding([
            "allowed_extensions": isFirefox ? [Extension.firefoxID] : nil,
            "allowed_origins": isFirefox ? nil : [Extension.chromiumOrigin],
        ])
    }
}
