import FobLinux
import FobTestSupport
import Testing

struct WordingTests {
    /// A user of the app or of a library has no command line to type them on. See `Remedy`.
    @Test func onlyTheCommandLineNamesCommandsAndFlags() throws {
        let files = try Module.all(in: "Sources/Base", "Sources/Vault", "Sources/Features", "Sources/Desktop")
            .flatMap { try $0.swiftFiles() }
        try #require(files.count > 100)
        for file in files {
            let lines = try file.text().split(separator: "\n").filter(Self.namesACommandOrFlag)
            #expect(lines == [], "\(file.name)")
        }
    }

    @Test(arguments: [
        (#"throw Failure("Run 'fob unlock' first.")"#, true),
        (#"    Choose another with --port."#, true),
        (#"Subprocess("wl-paste", "--no-newline")"#, false),
        (#"    /// What 'fob lock --all' does."#, false),
    ])
    func commandsAndFlagsAreRecognized(line: Substring, isRecognized: Bool) {
        #expect(Self.namesACommandOrFlag(line) == isRecognized)
    }

    private static func namesACommandOrFlag(_ line: Substring) -> Bool {
        guard line.contains("fob ") || line.contains(" --") else { return false }
        let isComment = line.drop { $0 == " " }.hasPrefix("//")
        // Advice about GnuPG or Flatpak has no other form than its command.
        let otherCommands = ["'gpg", "flatpak override", "flatpak-spawn"]
        let isOfAnotherProgram = otherCommands.contains { line.contains($0) } && !line.contains("fob ")
        return !isComment && !isOfAnotherProgram && line.contains(/['`“ ]fob [a-z]+|[a-z] --[a-z]/)
    }
}
