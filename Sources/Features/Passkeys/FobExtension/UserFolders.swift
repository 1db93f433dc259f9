import FobLinux
import FobOTP
import FobText

/// The folders in which browsers, Flatpak and the session bus keep their files.
struct UserFolders: Equatable, Sendable {
    let home: Path
    let settings: Path
    /// The user's own comes first.
    let data: [Path]
    /// The user's own comes first.
    let flatpakInstallations: [Path]

    init(_ environment: Environment) throws {
        guard let home = environment.homeFolder else {
            throw Failure("There is no home folder to find browsers in.", remedy: SystemRemedy.setHome)
        }
        func folder(_ variable: String) -> Path? {
            environment[variable].flatMap { $0.hasPrefix("/") ? Path($0) : nil }
        }
        let ownData = folder("XDG_DATA_HOME") ?? home / ".local/share"
        let systemData = environment["XDG_DATA_DIRS"] ?? "/usr/local/share:/usr/share"
        self.home = home
        settings = folder("XDG_CONFIG_HOME") ?? home / ".config"
        data = [ownData] + systemData.split(separator: ":").map { Path(String($0)) }
        flatpakInstallations = [
            folder("FLATPAK_USER_DIR") ?? ownData / "flatpak",
            folder("FLATPAK_SYSTEM_DIR") ?? Path("/var/lib/flatpak"),
        ]
    }

    func hasSessionService(_ name: String) -> Bool {
        data.contains { !($0 / "dbus-1/services/\(name).service").isAbsent }
    }

    /// Whether a Flatpak may talk to a service on the session bus. The user's override beats the system's,
    /// which beats what the app asks for, and an override for one app beats one for all.
    func flatpak(_ id: String, mayTalkTo service: String) -> Bool {
        let overrides = flatpakInstallations.flatMap { [$0 / "overrides" / id, $0 / "overrides/global"] }
        let requests = flatpakInstallations.map { $0 / "app" / id / "current/active/metadata" }
        let policies = (overrides + requests).flatMap { file in
            let lines = String(decoding: file.smallFileContents ?? [], as: UTF8.self).split(separator: "\n")
            return lines.drop { $0 != "[Session Bus Policy]" }.dropFirst().prefix { !$0.hasPrefix("[") }
        }
        let policy = policies.first { $0.hasPrefix("\(service)=") }
        return policy == "\(service)=talk" || policy == "\(service)=own"
    }
}

extension Path {
    /// This is `nil` for anything but an ordinary file, because reading a pipe could wait forever.
    var smallFileContents: [UInt8]? {
        guard status?.isFile ?? false else { return nil }
        return try? open().readAll(limit: 1 << 20).revealBytes()
    }
}
