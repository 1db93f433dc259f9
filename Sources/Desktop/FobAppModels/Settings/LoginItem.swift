import FobLinux
import FobText

/// The desktop entry that unlocks the vault at login, which starts sync and notifications.
struct LoginItem: Sendable {
    private let file: Path?
    private let customHome: String?

    init(_ environment: Environment) {
        let configFolder =
            environment["XDG_CONFIG_HOME"].map(Path.init) ?? environment.homeFolder.map { $0 / ".config" }
        file = configFolder.map { $0 / "autostart" / "\(Release.applicationID).desktop" }
        customHome = environment["FOB_HOME"].map { Path($0).resolved.description }
    }

    var isOn: Bool { file.map { !$0.isAbsent } ?? false }

    func set(_ isOn: Bool) throws {
        guard let file else {
            throw Failure("Fob cannot start at login, because your home folder is not known.")
        }
        guard isOn else { return try file.remove() }
        let command =
            try (customHome.map { ["env", "FOB_HOME=\($0)"] } ?? []) + [
                Helper.command.path(), "unlock", "--gui",
            ]
        let entry = """
            [Desktop Entry]
            Type=Application
            Name=Fob
            Comment=Unlock Fob, for sync and notifications
            Icon=\(Release.applicationID)
            Exec=\(command.map(Self.quoted).joined(separator: " "))

            """
        try file.parent.makeFolder()
        try file.replace(with: Array(entry.utf8))
    }

    /// Quotes one word for the `Exec` key, which is unescaped twice: first as a string, and then as a command line.
    private static func quoted(_ word: String) -> String {
        let escapes: [Unicode.Scalar: String] = [
            "\"": #"\\""#, "`": #"\\`"#, "$": #"\\$"#, "\\": #"\\\\"#, "%": "%%", "\n": #"\n"#, "\r": #"\r"#,
        ]
        return "\"" + word.unicodeScalars.map { escapes[$0] ?? String($0) }.joined() + "\""
    }
}
