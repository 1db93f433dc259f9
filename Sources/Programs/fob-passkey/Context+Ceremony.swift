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
    func ceremony() throws -> VaultCeremony {
        var ceremony = VaultCeremony(session: session, until: cancellation)
        ceremony.offered = [arguments.has(.securityKey) ? .securityKey : .vault]
        ceremony.hasConsent = arguments.has(.yes)
        ceremony.account = try arguments[.passkeyAccount].map(requiredQuery)
        ceremony.pin = try path(.pinFile)?.readPassword(called: "the PIN's file")
        ceremony.showInstruction = { [console] in console.inform(StyledLine($0)) }
        return ceremony
    }

    func answer(_ perform: (VaultCeremony, _ options: [UInt8], _ origin: String) throws -> JSON) throws {
        guard let origin = arguments[.origin] else {
            throw Failure.usage("Say who is asking: --origin https://example.com")
        }
        guard origin == "null" || origin.contains(":") else {
            throw Failure.usage("The origin needs its scheme, as in https://example.com.")
        }
        guard arguments.has(.securityKey) || !arguments.has(.pinFile) else {
            throw Failure.usage("--pin-file is for a security key. Add --key.")
        }
        guard !FileDescriptor.standardInput.isTerminal else {
            throw Failure.usage("Pipe the site's publicKey options in, as JSON.")
        }
        let options = try TextFile.utf8(FileDescriptor.standardInput.readAll(limit: 2 << 20)).revealBytes()
        do { try console.write(perform(ceremony(), options, origin).text + "\n") } catch let error
            as WebAuthnError
        { throw error.failure }
    }
}
