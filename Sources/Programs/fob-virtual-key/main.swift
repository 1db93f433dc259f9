import FobCTAP
import FobLinux
import FobText
import FobVirtualKey
import Glibc

// Answers the virtual key's requests from a vault: fob-virtual-key HOME. The agent starts it and logs what it prints.
// It runs until its standard input closes.

do {
    try ThisProcess.harden()
    // The agent reads only standard output, and a crash report should reach its log too.
    dup2(STDOUT_FILENO, STDERR_FILENO)
    guard let home = CommandLine.arguments.dropFirst().first.map(Path.init) else {
        throw Failure("Only Fob's agent starts this. Run 'fob virtual-key on'.")
    }
    let authenticator = CTAPAuthenticator(store: VaultCredentialStore(home: home))
    let server = try VirtualKeyServer(socket: VirtualKeyDevice.socket(in: .current), warn: logWarning) {
        followDesktopDisplay()
        return authenticator.respond(to: $0, during: $1)
    }
    server.run(until: .standardInput)
} catch {
    ThisProcess.exit(logging: error)
}
