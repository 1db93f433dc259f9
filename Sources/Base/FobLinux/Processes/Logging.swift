import FobText

/// Writes a line to standard error, which is the journal under systemd. It is for helpers that have no console.
@Sendable package func logWarning(_ message: Message) {
    try? FileDescriptor.standardError.write("fob: \(message.description.escapingControlCharacters)\n")
}

extension ThisProcess {
    /// Logs the error, and ends the process with the exit status of its category.
    package static func exit(logging error: any Error) -> Never {
        let failure = Failure(error)
        logWarning(failure.message)
        exit(status: failure.category.rawValue)
    }
}
