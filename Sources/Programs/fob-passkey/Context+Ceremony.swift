import FobCommandLine
import FobCommands
import FobLinux
import FobOTP
import FobPasskeys
import FobPrompts
import FobTerminal
import FobText
import FobUnicode

extension Context {
    /// A ceremony that is set up as the command's flags say.
    func makeCeremony() throws -> PasskeyCeremony {
        var ceremony = PasskeyCeremony(session: session, until: cancellation)
        ceremony.offered = [arguments.has(.securityKey) ? .securityKey : .vault]
        ceremony.hasConsent = arguments.has(.yes)
        ceremony.account = try arguments[.passkeyAccount].map(requiredQuery)
        ceremony.pin = try path(.pinFile)?.readPassword(as: .pin)
        ceremony.showInstruction = { [console] in console.inform(StyledLine($0)) }
        return ceremony
    }

    /// Reads a site's options from standard input, and prints the credential that `perform` returns.
    func runCeremony(_ perform: (PasskeyCeremony, _ options: [UInt8], _ origin: String) throws -> JSON) throws
    {
        guard let origin = arguments[.origin] else {
            throw Failure.usage(
                "Missing option: --origin. Give the site that asks, such as https://example.com.")
        }
        // A sandboxed page has the origin "null". The client rejects it with a browser's error.
        guard origin == "null" || origin.contains(":") else {
            throw Failure.usage("The origin needs its scheme, as in https://example.com.")
        }
        try requireKeyForPINFile()
        guard !FileDescriptor.standardInput.isTerminal else {
            throw Failure.usage("Give the site's publicKey options as JSON on standard input.")
        }
        let options = try TextFile.utf8(FileDescriptor.standardInput.readAll(limit: 2 << 20)).revealBytes()
        do {
            try console.write(perform(makeCeremony(), options, origin).text + "\n")
        } catch let error as WebAuthnError {
            throw error.failure
        }
    }
}
