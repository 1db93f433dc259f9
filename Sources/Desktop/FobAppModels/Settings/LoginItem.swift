import FobLinux
import FobText

/// The desktop entry that unlocks the vault at login, which starts sync and notifications.
struct LoginItem: Sendable {
    private let file: Path?
    private let ownHome: String?

    init(_ environment: Environment) {
        let settings =
            environment["XDG_CONFIG_HOME"].map(Path.init) ?? environment.homeFolder.map { $0 / ".config" }
        file = settings.map { $0 / "autostart" / "\(Release.applicationID).desktop" }
        ownHome = environment["FOB_HOME"].map { Path($0).resolved.description }
    }

    var isOn: Bool { file?.isAbsent == false }

    func set(_ isOn: Bool) throws {
        guard let file else { throw Failure("There is no home folder to keep that in. Set HOME.") }
        guard isOn else { return try file.remove() }
        let command =
            try (ownHome.map { ["env", "FOB_HOME=\($0)"] } ?? []) + [
                ThisProcess.sibling("fob"), "unlock", "--gui",
            ]
        let details = """
            [Desktop Entry]
            Type=Application
            Name=Fob
            Comment=Unlock Fob, for sync and notifications
            Icon=\(Release.applicationID)
            Exec=\(command.map(Self.quoted).joined(separator: " "))

            """
        try file.parent.makeFolder()
        try file.replace(with: Array(details.utf8))
    }

    /// A desktop entry undoes two layers of escapes: its own for strings, and then the command line's.
    private static func quoted(_ word: String) -> String {
        let escapes: [Unicode.Scalar: String] = [
            "\"": #"\\""#, "`": #"\\`"#, "$": #"\\$"#, "\\": #"\\\\"#, "%": "%%", "\n": #"\n"#, "\r": #"\r"#,
        ]
        return "\"" + word.unicodeScalars.map { escapes[$0] ?? String($0) }.joined() + "\""
    }
}
