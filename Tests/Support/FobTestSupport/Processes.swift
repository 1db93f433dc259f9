import CFobLinux
import FobLinux
import FobText
import Foundation

package struct ProcessResult: Sendable {
    /// The exit status, or 128 plus the signal.
    package let status: Int32
    package let output: String
    package let errors: String

    /// Standard output without its last line break.
    package var text: String { output.hasSuffix("\n") ? String(output.dropLast()) : output }

    package func json<Value>(as: Value.Type = Value.self) throws -> Value { try parseJSON(output) }
}

/// A program that runs with no terminal and only the given environment. It is ended when this object is released.
package final class ChildProcess {
    package private(set) var id = pid_t()
    private let files: ScratchFolder
    private var status: Int32?
    /// Files that must last as long as the program does.
    package var retainedFolder: ScratchFolder?

    /// The variable that tells each program where to write its counts during `make coverage`.
    package static let coverage =
        Environment.current["LLVM_PROFILE_FILE"].map { ["LLVM_PROFILE_FILE": $0] } ?? [:]

    package init(_ arguments: [String], environment: [String: String] = [:], input: [UInt8] = []) throws {
        files = try ScratchFolder()
        _ = try files.file("in", bytes: input)
        let variables = [
            "PATH": "/usr/bin:/bin:/usr/sbin", "LANG": "C.UTF-8", "HOME": files.path.description,
        ]
        .merging(environment) { $1 }.merging(Self.coverage) { $1 }.map { "\($0)=\($1)" }
        let script = #"exec env -i "$@" <"$0/in" >"$0/out" 2>"$0/err""#
        let copies = (["/bin/sh", "-c", script, files.path.description] + variables + arguments).map {
            strdup($0)
        }
        defer { for copy in copies { free(copy) } }
        guard fob_spawn(&id, copies + [nil], environ, -1, -1) == 0 else {
            throw Failure("Cannot run \(arguments)")
        }
    }

    deinit {
        guard isRunning else { return }
        signal(SIGCONT)
        signal(SIGTERM)
        try? eventually(within: 3) { !isRunning }
        guard isRunning else { return }
        signal(SIGKILL)
        waitpid(id, nil, 0)
    }

    package var output: String { (try? (files.path / "out").text()) ?? "" }

    package var errors: String { (try? (files.path / "err").text()) ?? "" }

    package var isRunning: Bool {
        var raw: Int32 = 0
        if status == nil, waitpid(id, &raw, WNOHANG) == id {
            let signal = raw & 0x7F
            status = signal == 0 ? raw >> 8 : 128 + signal
        }
        return status == nil
    }

    /// Signals the program and whatever it started in its process group.
    package func signal(_ number: Int32) { if isRunning { kill(-id, number) } }

    package func wait(seconds: Double = 180) throws -> ProcessResult {
        try eventually("the program to end", within: seconds) { !isRunning }
        return ProcessResult(status: status ?? -1, output: output, errors: errors)
    }
}

@discardableResult
package func run(_ arguments: [String], environment: [String: String] = [:], input: String = "") throws
    -> ProcessResult
{
    try ChildProcess(arguments, environment: environment, input: Array(input.utf8)).wait()
}

/// Runs a program that must succeed, and returns its output.
@discardableResult
package func output(of arguments: String..., environment: [String: String] = [:], input: String = "") throws
    -> String
{
    let outcome = try run(arguments, environment: environment, input: input)
    guard outcome.status == 0 else { throw Failure("\(arguments) gave \(outcome.status): \(outcome.errors)") }
    return outcome.text
}

/// Waits until `condition` holds. The timeout is generous, so that tests do not fail on a busy machine.
package func eventually(
    _ what: @autoclosure () -> String = "a condition", within seconds: Double = 60,
    _ condition: () throws -> Bool
) throws {
    let start = WallClock.uptime
    while try !condition() {
        guard WallClock.uptime < start + seconds else { throw Failure("Timed out waiting for \(what())") }
        WallClock.sleep(seconds: min(0.1, 0.002 + (WallClock.uptime - start) / 20))
    }
}
