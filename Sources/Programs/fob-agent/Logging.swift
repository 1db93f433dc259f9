import FobLinux
import FobText

func reportingTrouble(_ work: () throws -> Void) {
    do { try work() } catch { warn(Failure(error).message) }
}

@Sendable func warn(_ message: Message) {
    try? FileDescriptor.standardError.write("fob: \(message.description.escapingControlCharacters)\n")
}
