/// Why a security key did not do what was asked. Descriptions suit users, and hold no secret.
@nonexhaustive public enum KeyError: Error, Hashable, Sendable {
    /// pcscd is not running, or has stopped.
    case noService
    /// pcscd refuses this user. By default polkit admits only someone who is at the computer's own screen.
    case accessDenied
    /// The key is not there. If it went during a write, that write may have happened.
    case removed
    /// Another program has the reader to itself.
    case inUse
    /// The card lacks the applet, or has it turned off for this connection.
    case noApplet
    /// The card in the reader is not the one that the session began with, or has been reset.
    case differentKey
    case passwordNeeded
    case wrongPassword
    case touchTimedOut
    case full
    case noSuchCredential
    case damagedCredential
    case nameTaken
    /// The period, issuer and name take this many bytes, and 64 is the limit.
    case nameTooLong(bytes: Int)
    /// The key's apps would read the name back as another, and perhaps make other codes.
    case ambiguousName
    /// Names what the key cannot do or hold.
    case unsupported(String)
    case secureChannelNeeded
    case malformedReply
    /// With the card's status word.
    case refused(status: UInt16)
    /// With PC/SC's error code.
    case readerFailed(code: UInt32)
}

extension KeyError: CustomStringConvertible {
    public var description: String {
        switch self {
        case .noService:
            "The smart-card service does not answer. Install pcscd, and run 'sudo systemctl start pcscd.socket'."
        case .accessDenied:
            "pcscd refuses this login: polkit admits only the user at the computer's own screen. For SSH or cron, an administrator must allow org.debian.pcsc-lite.access_pcsc and access_card in a polkit rule."
        case .removed:
            "The key was taken away. Put it back; a change that was under way may or may not have been made."
        case .inUse:
            "Another program, probably GnuPG, is holding the key. Run 'gpgconf --kill scdaemon', or add disable-ccid and pcsc-shared to scdaemon.conf."
        case .noApplet:
            "This key has no one-time codes, or they are turned off for this connection. Check with 'ykman info'."
        case .differentKey: "That is another key, or it has been reset. Start again."
        case .passwordNeeded: "The key needs its password. Give it, and try again."
        case .wrongPassword: "Wrong password for the key. Try again."
        case .touchTimedOut: "The key was not touched in time. Try again, and touch it when it blinks."
        case .full: "The key is full. Remove an account from it first."
        case .noSuchCredential: "That account is no longer on the key. List its accounts again."
        case .damagedCredential:
            "That account is damaged on the key. Remove it, and enrol it again at the site."
        case .nameTaken: "The key already has an account of that name. Choose another name."
        case .nameTooLong(let bytes):
            "The issuer and name take \(bytes) bytes, and a key holds 64. Shorten them."
        case .ambiguousName:
            "A key cannot keep that name as it is. Give a name, keep colons out of the issuer and '60/' out of the start, and use the issuer Steam only for Steam."
        case .unsupported(let thing):
            "This key does not support \(thing). Use the vault or another key for that."
        case .secureChannelNeeded:
            "The key refused. A FIPS key needs a password first, and over NFC a secure channel, which Fob lacks: use USB."
        case .malformedReply: "The key's reply makes no sense. Take it out, and try again."
        case .refused(let status):
            "The key refused, with status \(String(status, radix: 16, uppercase: true)). Take it out, and try again."
        case .readerFailed(let code):
            "The reader failed, with code \(String(code, radix: 16, uppercase: true)). Unplug it, and try again."
        }
    }
}
