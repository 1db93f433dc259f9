import FobLinux
import FobText

/// One installation of a browser on this computer.
package struct InstalledBrowser: Equatable, Sendable {
    enum Packaging: String, CaseIterable, Sendable {
        case native = "native"
        case flatpak = "flatpak"
        case snap = "snap"
    }

    let make: SupportedBrowser
    let packaging: Packaging
    let folders: UserFolders
    /// The command that starts it. It is empty if only the browser's profile was found.
    var command: [String] = []

    static func all(in environment: Environment) throws -> [InstalledBrowser] {
        let folders = try UserFolders(environment)
        return SupportedBrowser.all.flatMap { installations(of: $0, folders: folders, in: environment) }
    }

    private static func installations(
        of make: SupportedBrowser, folders: UserFolders, in environment: Environment
    )
        -> [InstalledBrowser]
    {
        func browser(_ packaging: Packaging, _ command: [String]) -> InstalledBrowser {
            InstalledBrowser(make: make, packaging: packaging, folders: folders, command: command)
        }
        let programs = make.programs.flatMap(environment.paths)
        var found: [InstalledBrowser] = []
        // Each Snap has a link to the snap program. Ubuntu also has scripts of the usual names, which start the Snap.
        if let snap = programs.first(where: { $0.resolved.name == "snap" }) {
            found.append(browser(.snap, [snap.description]))
        } else if let program = programs.first(where: \.isLink) ?? programs.first {
            // A link is preferred because Debian's `firefox` is a script that starts Firefox ESR.
            found.append(browser(.native, [program.description]))
        }
        if folders.flatpakInstallations.contains(where: { ($0 / "app" / make.flatpakID).isFolder }) {
            found.append(browser(.flatpak, ["flatpak", "run", make.flatpakID]))
        }
        // A browser from a tarball or an AppImage is not on the PATH.
        let unlisted = browser(.native, [])
        return found.isEmpty && unlisted.hasProfile ? [unlisted] : found
    }

    var id: String { "\(make.name.lowercased())-\(packaging.rawValue)" }

    package var name: String {
        switch packaging {
        case .native: make.name
        case .flatpak: "\(make.name) from Flatpak"
        case .snap: "\(make.name) from Snap"
        }
    }

    /// Snap's Chromium has neither a portal for native messaging, nor a permission that would let it out.
    var canEverReachFob: Bool { packaging != .snap || make.engine == .firefox }

    /// The folder of a Flatpak that has Chromium's engine. Such a browser sees none of Fob's files, so it gets
    /// copies there. Firefox needs none, because a service outside its sandbox starts Fob.
    var sandboxFolder: Path? {
        packaging == .flatpak && make.engine == .chromium ? folders.home / ".var/app" / make.flatpakID : nil
    }

    /// The files that tell this browser how to start Fob. There is always a first.
    var manifests: [Path] {
        let fileName = "\(ExtensionIdentity.hostName).json"
        guard make.engine == .firefox else {
            let settings = sandboxFolder.map { $0 / "config" } ?? folders.settings
            return [settings / make.profileFolder / "NativeMessagingHosts" / fileName]
        }
        // Forks differ, even between their versions, in whether they read Firefox's folder or their own. Their own
        // is never created, because a fork that finds it may stop using its profile under ~/.config.
        let own = folders.home / make.profileFolder
        let readsOwn = packaging == .native && make.name != "Firefox" && own.isFolder
        return ([folders.home / ".mozilla"] + (readsOwn ? [own] : [])).map {
            $0 / "native-messaging-hosts" / fileName
        }
    }

    private var hasProfile: Bool {
        // Firefox and its forks have moved from `~/.name` to `~/.config/name`.
        let folder = make.profileFolder
        let candidates =
            make.engine == .firefox
            ? [folders.home / folder, folders.settings / String(folder.dropFirst())]
            : [folders.settings / folder]
        return candidates.contains(where: \.isFolder)
    }

    package var json: JSON {
        ["name": make.name, "packaging": packaging.rawValue, "manifest": manifests.first?.description]
    }
}
