import FobLinux
import FobSession
import FobText
import Glibc

/// The last time that the extension in one browser reached Fob. It is the only proof that the set-up works.
package struct BrowserContact: Equatable, Sendable {
    /// The launcher in a Flatpak's sandbox names the browser in this variable.
    static let browserVariable = "FOB_BROWSER"

    let time: UnixTime
    /// For a temporary add-on, the process that started Fob. Firefox drops such an add-on when it quits.
    let temporaryOwner: Int?

    package static func folder(in home: Path) -> Path { home / "browsers" }

    init?(of browser: InstalledBrowser, home: Path) {
        guard let bytes = (Self.folder(in: home) / browser.id).smallFileContents,
            let stored = try? JSON(parsing: bytes), let time = UnixTime(stored["time"].string),
            time <= TimeFormat.latestTime
        else { return nil }
        self.time = time
        temporaryOwner = Int(stored["temporary_owner"].string)
    }

    /// Whether the add-on was a temporary one, in a browser that has quit since.
    func hasLapsed(in browser: InstalledBrowser) -> Bool {
        guard let temporaryOwner else { return false }
        let executable = Self.executable(ofProcess: temporaryOwner)
        return !browser.make.owns(executable) && !Self.isRelay(executable)
    }

    /// Notes the extension's greeting, in the native-messaging host. A failure must not keep the extension from working.
    package static func record(greeting: JSON, environment: Environment) {
        let parent = Int(getppid())
        guard let home = try? DataDirectory(environment).data,
            let browser = caller(
                executable: executable(ofProcess: parent), claimedName: greeting["browser"].string,
                environment: environment)
        else { return }
        let stored: JSON = [
            "time": String(WallClock.system.now),
            "temporary_owner": greeting["isTemporary"].isTrue ? String(parent) : nil,
        ]
        try? makeFolder(in: home)
        _ = try? (folder(in: home) / browser.id).replace(with: Array(stored.text.utf8))
    }

    package static func makeFolder(in home: Path) throws {
        if home.isAbsent { try home.makePrivateFolder() }
        try folder(in: home).makeFolder()
    }

    /// The browser that started the host. What a browser says of itself is the last resort, because forks
    /// pose as Firefox or Chrome.
    static func caller(executable: Path, claimedName: String, environment: Environment) -> InstalledBrowser? {
        let browsers = (try? InstalledBrowser.all(in: environment)) ?? []
        if let id = environment[browserVariable] { return browsers.first { $0.id == id } }
        guard isRelay(executable) else {
            return browsers.first { $0.packaging == .native && $0.make.owns(executable) }
        }
        let sandboxed = browsers.filter { $0.packaging != .native && $0.make.engine == .firefox }
        let named = sandboxed.filter { $0.make.name.lowercased() == claimedName.lowercased() }
        let candidates = named.isEmpty ? sandboxed : named
        // The portal is how Snap's Firefox gets out, and the proxy is how a Flatpak does.
        let usual: InstalledBrowser.Packaging = executable.name.hasPrefix("xdg-desktop") ? .snap : .flatpak
        return candidates.first { $0.packaging == usual } ?? candidates.first
    }

    /// Whether this is xdg-desktop-portal or xdg-native-messaging-proxy, which start hosts for sandboxed browsers.
    private static func isRelay(_ executable: Path) -> Bool {
        ["xdg-desktop-por", "xdg-native-mess"].contains(where: executable.name.hasPrefix)
    }

    /// If the executable was upgraded or cannot be read, this is only the first 15 bytes of its name.
    private static func executable(ofProcess id: Int) -> Path {
        let link = Path("/proc/\(id)/exe")
        guard link.resolved.name == link.name else { return link.resolved }
        return Path(String(decoding: Path("/proc/\(id)/comm").smallFileContents ?? [], as: UTF8.self).trimmed)
    }
}

extension SupportedBrowser {
    fileprivate func owns(_ executable: Path) -> Bool {
        [executable.name, executable.parent.name].contains { $0.hasPrefix(executablePrefix) }
    }
}
