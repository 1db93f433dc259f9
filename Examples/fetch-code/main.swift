import FobBroker
import Foundation

// An app that asks Fob for two codes through the desktop: the first takes the user's approval, the second does not.
// The desktop starts it again with each reply, and that copy passes the reply on through a pipe.

let scheme = "fob-example"
let environment = ProcessInfo.processInfo.environment
let dataFolder = environment["XDG_DATA_HOME"] ?? "\(environment["HOME"] ?? NSHomeDirectory())/.local/share"
let applications = "\(dataFolder)/applications"
let pipePath = "\(environment["XDG_RUNTIME_DIR"] ?? dataFolder)/\(scheme).pipe"

struct ExampleError: Error, CustomStringConvertible {
    let description: String
}

func run(_ arguments: String...) throws {
    let process = try Process.run(URL(filePath: "/usr/bin/env"), arguments: arguments)
    process.waitUntilExit()
    guard process.terminationStatus == 0 else {
        throw ExampleError(description: "\(arguments[0]) failed. Is Fob installed?")
    }
}

/// Registers this program for its URL scheme during `work`. A real app's package would install the desktop entry.
@MainActor func whileHandlingScheme(_ work: () throws -> Void) throws {
    let entry = "\(applications)/\(scheme).desktop"
    let program = try FileManager.default.destinationOfSymbolicLink(atPath: "/proc/self/exe")
    try FileManager.default.createDirectory(atPath: applications, withIntermediateDirectories: true)
    try """
    [Desktop Entry]
    Type=Application
    Name=Fob Example
    Exec="\(program)" %u
    MimeType=x-scheme-handler/\(scheme);
    NoDisplay=true
    """.write(toFile: entry, atomically: true, encoding: .utf8)
    mkfifo(pipePath, 0o600)
    defer {
        unlink(entry)
        unlink(pipePath)
        try? run("update-desktop-database", applications)
    }
    try run("update-desktop-database", applications)
    try work()
}

/// Fob sends no reply to a request that it rejects without asking the user, so a caller needs a timeout.
@MainActor func send(_ request: FetchCodeRequest) throws -> FetchCodeReply {
    let pipe = try FileHandle(forUpdating: URL(filePath: pipePath))
    try run("gio", "open", request.url)
    var waiting = pollfd(fd: pipe.fileDescriptor, events: Int16(POLLIN), revents: 0)
    guard poll(&waiting, 1, 180_000) == 1 else { throw ExampleError(description: "Fob did not answer.") }
    return try request.reply(from: String(decoding: pipe.availableData, as: UTF8.self))
}

@MainActor func askTwice() throws {
    // A real app stores the ID in its settings, and the secret in the keyring.
    let clientID = FetchCodeRequest.newClientID()
    var secret: String?
    for _ in 1...2 {
        let state = "?state=\(UUID())"
        let request = try FetchCodeRequest(
            clientID: clientID, app: "Fob Example", detail: "a round trip", secret: secret,
            success: "\(scheme)://code\(state)",
            error: "\(scheme)://error\(state)", cancel: "\(scheme)://cancel\(state)")
        switch try send(request) {
        case .code(let code, let newSecret):
            secret = newSecret ?? secret
            print(code)
        case .failure(_, let message): throw ExampleError(description: message)
        case .cancelled: throw ExampleError(description: "The user said no.")
        }
    }
}

do {
    if let reply = CommandLine.arguments.dropFirst().first {
        try FileHandle(forUpdating: URL(filePath: pipePath)).write(contentsOf: Data(reply.utf8))
    } else {
        try whileHandlingScheme(askTwice)
    }
} catch {
    FileHandle.standardError.write(Data("\(error)\n".utf8))
    exit(1)
}
