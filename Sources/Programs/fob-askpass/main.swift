import FobLinux
import FobText

// Runs `fob askpass`, because SSH_ASKPASS names a program and cannot give it arguments. The process is replaced, so
// that ssh stays its parent. A prompt can start with a dash, and must never be taken for an option.

do {
    try Subprocess(.command, arguments: ["askpass", "--"] + CommandLine.arguments.dropFirst())
        .replaceThisProcess()
} catch {
    try? FileDescriptor.standardError.write("fob: \(Failure(error).description.escapingControlCharacters)\n")
    ThisProcess.exit(status: Failure(error).category.rawValue)
}
