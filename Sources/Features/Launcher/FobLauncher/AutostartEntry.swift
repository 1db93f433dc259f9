import FobLinux
import FobText

/// A desktop entry that runs one of Fob's programs at each login.
package struct AutostartEntry: Sendable {
    private let file: Path?
    private let comment: String
    private let helper: Helper
    private let arguments: [String]
    private let environment: Environment

    /// - Parameter suffix: An addition to Fob's id, which distinguishes this entry from the others.
    package init(
        idSuffix suffix: String = "", comment: String, running helper: Helper, _ arguments: String...,
        in environment: Environment
    ) {
        let configFolder =
            environment["XDG_CONFIG_HOME"].map(Path.init) ?? environment.homeFolder.map { $0 / ".config" }
        file = configFolder.map { $0 / "autostart" / "\(Release.applicationID)\(suffix).desktop" }
        self.comment = comment
        self.helper = helper
        self.arguments = arguments
        self.environment = environment
    }

    package var isOn: Bool { file.map { !$0.isAbsent } ?? false }

    package func set(_ isOn: Bool) throws {
        guard let file else {
            throw Failure("Fob cannot start at login, because your home folder is not known.")
        }
        guard isOn else { return try file.remove() }
        let command = try helper.commandLine(for: environment) + arguments
        let entry = """
            [Desktop Entry]
            Type=Application
            Name=Fob
            Comment=\(comment)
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

extension Helper {
    /// The words that run this program on the same vault from the desktop, whose environment is another.
    func commandLine(for environment: Environment) throws -> [String] {
        try (environment["FOB_HOME"].map { ["env", "FOB_HOME=\(Path($0).resolved)"] } ?? []) + [path()]
    }
}
