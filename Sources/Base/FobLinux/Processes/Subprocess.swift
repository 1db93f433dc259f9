import CFobLinux
import FobOTP
import FobText
import Glibc
import Synchronization

/// Runs another program. Secrets must go through standard input, since any user can read a command line.
package struct Subprocess: Sendable {
    package let arguments: [String]
    /// Changes to the environment that it inherits. `nil` removes a variable.
    private var variables: [String: String?] = [:]

    package init(_ arguments: String...) { self.arguments = arguments }

    package init(arguments: [String]) { self.arguments = arguments }

    package var program: String { arguments.first ?? "" }

    /// The same program, on the display that `environment` names.
    package func onDisplay(of environment: Environment) -> Subprocess {
        var copy = self
        for name in Environment.displayVariables { copy.variables[name] = .some(environment[name]) }
        return copy
    }

    /// Starts the program with pipes to its input and output, and does not wait.
    package func startWithConnection() throws -> HelperConnection {
        let requests = try FileDescriptor.pipe()
        let replies = try FileDescriptor.pipe()
        DetachedChildren.add(try start(reading: requests.reader, output: replies.writer))
        return HelperConnection(reading: replies.reader, writing: requests.writer)
    }

    /// Starts the program, and does not wait.
    package func detach(input: String) throws {
        DetachedChildren.add(try start(input: Array(input.utf8), output: nil))
    }

    /// Runs the program to its end. Throws if it fails or times out.
    package func run(input: String = "", timeout: Double = 5) throws {
        try wait(for: start(input: Array(input.utf8), output: nil), until: WallClock.uptime + timeout)
    }

    /// Runs the program, and returns its output. Throws if it fails, times out or prints more than `limit` bytes.
    package func output(
        input: [UInt8] = [], limit: Int, timeout: Double = 5,
        until cancellation: Cancellation = Cancellation()
    ) throws -> Secret {
        let deadline = WallClock.uptime + timeout
        let (child, reader) = try startPiped(input: input)
        var output = SecretBuilder()
        cancellation.during {
            while output.count <= limit, reader.becomesReadable(within: deadline - WallClock.uptime),
                let chunk = try? reader.readSome(), !chunk.isEmpty
            {
                output.append(chunk)
            }
        } interrupt: {
            kill(child, SIGKILL)
        }
        guard output.count <= limit else {
            stop(child)
            throw Failure(
                "\(name) gave more than \(ByteSize.formatted(limit)), the limit.")
        }
        try wait(for: child, until: deadline)
        return output.secret
    }

    /// Runs the program for as long as `body` reads its output. Any thread may call `stop`, which ends the output.
    package func withOutputStream(
        _ body: (_ output: FileDescriptor, _ stop: @escaping @Sendable () -> Void) throws -> Void
    ) throws {
        let (child, reader) = try startPiped(input: [])
        let running = RunningChild(child)
        defer {
            running.kill()
            _ = retryingIfInterrupted { waitpid(child, nil, 0) }
        }
        try body(reader) { running.kill() }
    }

    /// Replaces this process with the program, which inherits the terminal and the standard streams.
    ///
    /// - Parameter input: Text that the program reads instead of standard input.
    package func replaceThisProcess(input: String? = nil) throws -> Never {
        if let file = try input.map({ try FileDescriptor.memoryFile(holding: Array($0.utf8)) }) {
            guard withExtendedLifetime(file, { dup2(file.number, STDIN_FILENO) }) >= 0 else {
                throw SystemError(summary: "Cannot run \(program)")
            }
        }
        throw withVector(of: argumentStrings) { vector in
            execv(program, vector)
            return SystemError(summary: "Cannot run \(program)")
        }
    }

    private var name: String { Path(program).name }

    private func startPiped(input: [UInt8]) throws -> (pid_t, FileDescriptor) {
        let (reader, writer) = try FileDescriptor.pipe()
        return (try start(input: input, output: writer), reader)
    }

    private func start(input: [UInt8], output: FileDescriptor?) throws -> pid_t {
        // A file in memory takes any amount at once, where a pipe would wait for the child to read.
        try start(reading: FileDescriptor.memoryFile(holding: input), output: output)
    }

    private func start(reading source: FileDescriptor, output: FileDescriptor?) throws -> pid_t {
        var child = pid_t()
        let error = withExtendedLifetime((source, output)) {
            withVector(of: argumentStrings) { arguments in
                withVector(of: environment) {
                    fob_spawn(&child, arguments, $0, source.number, output?.number ?? -1)
                }
            }
        }
        guard error == 0 else { throw SystemError(summary: "Cannot run \(program)", code: error) }
        return child
    }

    /// The child's `NAME=value` entries. They are C strings, since an inherited value need not be UTF-8.
    private var environment: [[CChar]] {
        var entries: [[CChar]] = []
        var cursor = environ
        while let start = cursor.pointee {
            let entry = Array(UnsafeBufferPointer(start: start, count: strlen(start) + 1))
            let name = String(String(nullTerminated: entry).prefix { $0 != "=" })
            if !variables.keys.contains(name) { entries.append(entry) }
            cursor += 1
        }
        for case (let name, let value?) in variables { entries.append(Array("\(name)=\(value)".utf8CString)) }
        return entries
    }

    private var argumentStrings: [[CChar]] { arguments.map { Array($0.utf8CString) } }

    /// Lends `body` the strings as a null-terminated array, like `argv`.
    private func withVector<Result>(of texts: [[CChar]], _ body: ([UnsafeMutablePointer<CChar>?]) -> Result)
        -> Result
    {
        let copies = texts.map { strdup($0) }
        defer { for copy in copies { free(copy) } }
        return body(copies + [nil])
    }

    private func wait(for child: pid_t, until deadline: Double) throws {
        var status: Int32 = 0
        while case let result = waitpid(child, &status, WNOHANG), result != child {
            // Something else in this process has reaped the child, so its status is lost.
            guard result == 0 else { throw SystemError(summary: "Cannot wait for \(name)") }
            guard WallClock.uptime < deadline else {
                stop(child)
                throw Failure("\(name) did not answer in time.")
            }
            WallClock.sleep(seconds: 0.002)
        }
        guard status == 0 else { throw Failure("\(name) failed.") }
    }

    private func stop(_ child: pid_t) {
        kill(child, SIGKILL)
        _ = retryingIfInterrupted { waitpid(child, nil, 0) }
    }
}

/// A child that is killed at most once, since its process ID may afterward belong to another process.
private final class RunningChild: Sendable {
    private let id: Mutex<pid_t?>

    init(_ id: pid_t) { self.id = Mutex(id) }

    func kill() { id.withLock { if let id = $0.take() { Glibc.kill(id, SIGKILL) } } }
}
