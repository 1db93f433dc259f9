import FobLinux

// Runs `fob askpass`, because SSH_ASKPASS names a program and cannot give it arguments. The process is replaced, so
// that ssh stays its parent. A prompt can start with a dash, and must never be taken for an option.

do {
    try Subprocess(.command, arguments: ["askpass", "--"] + CommandLine.arguments.dropFirst())
        .replaceThisProcess()
} catch {
    ThisProcess.exit(logging: error)
}
