import FobText

/// Fob's programs, which start each other by path. The raw values are their file names.
package enum Helper: String, CaseIterable, Sendable {
    /// The `fob` command itself.
    case command = "fob"
    case agent = "fob-agent"
    case app = "fob-app"
    case auth0 = "fob-auth0"
    case browse = "fob-browse"
    case camera = "fob-camera"
    case clipboard = "fob-clipboard"
    /// The program that the browser extension talks to.
    case extensionHost = "fob-extension"
    case icon = "fob-icon"
    case keyring = "fob-keyring"
    case launch = "fob-launch"
    case passkey = "fob-passkey"
    case portal = "fob-portal"
    /// The system service that makes the virtual key's device.
    case relay = "fob-relay"
    case scan = "fob-scan"
    case transfer = "fob-transfer"
    case virtualKey = "fob-virtual-key"

    /// The prefix that Fob is installed under, such as `/usr`, as seen from a program in `libexec/fob`.
    package static var installPrefix: Path { runningFolder.parent.parent }

    private static var runningFolder: Path { Path(ThisProcess.executable).resolved.parent }

    /// Finds the program: beside the running one in a build, or in `libexec/fob` or `bin` in an installation.
    package func path() throws -> String {
        let folder = Self.runningFolder
        let candidates = [folder, folder.parent / "libexec/fob", folder.parent.parent / "bin"].map {
            $0 / rawValue
        }
        guard let path = candidates.first(where: { !$0.isAbsent }) else {
            throw Failure(
                "This needs \(rawValue), a part of Fob that is not installed.",
                remedy: SystemRemedy.installDesktopPackage)
        }
        return path.description
    }
}

extension Subprocess {
    /// Throws if the helper is not installed.
    package init(_ helper: Helper, _ arguments: String...) throws {
        try self.init(helper, arguments: arguments)
    }

    /// Throws if the helper is not installed.
    package init(_ helper: Helper, arguments: [String]) throws {
        self.init(arguments: [try helper.path()] + arguments)
    }
}
