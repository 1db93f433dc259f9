import FobLinux
import FobText

func reportingTrouble(_ work: () throws -> Void) {
    do { try work() } catch { warn(Failure(error).description) }
}

@Sendable func warn(_ message: String) {
    try? FileDescriptor.standardError.write("fob: \(message.escapingControlCharacters)\n")
}
