import FobLinux
import FobTestSupport
import FobUnicode
import Testing

/// A Python file of scenarios in `Tests/Scenarios`. It lists them when it is run without arguments.
struct ScenarioScript {
    private let command: [String]

    /// Debian's Python is enough for most. The rest need the peers from PyPI.
    init(_ name: String, python: String = "/usr/bin/python3") {
        command = [python, "-B", "\(repository)/Tests/Scenarios/\(name).py"]
    }

    func scenarios() throws -> [String] { try TextFile.lines(run(command).text) }

    func expectSuccess(of scenario: String) throws {
        let environment = Corpus.folder.map { ["FOB_CORPUS": $0.description] } ?? [:]
        let result = try ChildProcess(command + [fobProgram, scenario], environment: environment).wait(
            seconds: 600)
        #expect(result.status == 0, "\(result.errors)")
    }
}
