import FobLinux
import FobText

func reportingTrouble(_ work: () throws -> Void) {
    do { try work() } catch { warn(Failure(error).description) }
}

@Sendable func warn(_ message: String) { try? Descriptor.standardError.write("fob: \(message.harmless)\n") }
