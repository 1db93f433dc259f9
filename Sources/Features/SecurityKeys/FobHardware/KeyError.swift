/// Why a security key did not do what was asked. Descriptions suit users, and hold no secret.
@nonexhaustive public enum KeyError: Error, Hashable, Sendable {
    /// pcscd is not running, or has stopped.
    case noService
    /// pcscd refuses this user. By default polkit admits only someone who is at the computer's own screen.
    case accessDenied
    /// The key is no longer connected. If it was removed during a write, that write may have happened.
    case removed
    /// Another program has exclusive use of the reader.
    case inUse
    /// The card lacks the applet, or has it turned off for this connection.
    case noApplet
    /// The card in the reader is not the one that the session began with, or has been reset.
    case differentKey
    /// The key has a password. Call ``OATHSession/unlock(accessKey:)`` first.
    case passwordNeeded
    /// The key rejected the access key.
    case wrongPassword
    /// The account needs a touch, and the key was not touched in time.
    case touchTimedOut
    /// The key has no room for another account.
    case full
    /// The account is not on the key.
    case noSuchCredential
    /// The key cannot calculate this account's codes.
    case damagedCredential
    /// The key already has an account with that id.
    case nameTaken
    /// The period, issuer and name take this many bytes, and 64 is the limit.
    case nameTooLong(bytes: Int)
    /// The id would read back with another issuer, name or period, which could give wrong codes.
    case ambiguousName
    /// The key cannot do or store what the text names.
    case unsupported(String)
    /// A FIPS key needs a password first, or over NFC a secure channel, which this library lacks.
    case secureChannelNeeded
    /// The key's reply does not follow the protocol.
    case malformedReply
    /// The card answered with this unexpected status word.
    case refused(status: UInt16)
    /// PC/SC failed with this error code.
    case readerFailed(code: UInt32)
    /// The date is before 1970, or too large for Unix seconds.
    case invalidDate
}

extension KeyError: CustomStringConvertible {
    /// The cause and a remedy, in whole sentences.
    public var description: String {
        switch self {
        case .noService:
            "The smart-card service does not answer. Install pcscd, and run 'sudo systemctl start pcscd.socket'."
        case .accessDenied:
            "pcscd refuses this login: polkit admits only the user at the computer's own screen. For SSH or cron, an administrator must allow org.debian.pcsc-lite.access_pcsc and access_card in a polkit rule."
        case .removed:
            "The key was removed. Connect it again. A change that was in progress may or may not have been made."
        case .inUse:
            "Another program, probably GnuPG, is using the key. Run 'gpgconf --kill scdaemon', or add disable-ccid and pcsc-shared to scdaemon.conf."
        case .noApplet:
            "This key has no one-time codes, or they are turned off for this connection. Check with 'ykman info'."
        case .differentKey: "That is a different key, or it has been reset. Start again."
        case .passwordNeeded: "The key needs its password. Enter it, and try again."
        case .wrongPassword: "Wrong password for the key. Try again."
        case .touchTimedOut: "The key was not touched in time. Try again, and touch it when it blinks."
        case .full: "The key is full. Remove an account from it first."
        case .noSuchCredential: "That account is no longer on the key. List its accounts again."
        case .damagedCredential:
            "That account is damaged on the key. Remove it, and enroll it again at the site."
        case .nameTaken: "The key already has an account of that name. Choose another name."
        case .nameTooLong(let bytes):
            "The issuer and name take \(bytes) bytes, and a key holds 64. Shorten them."
        case .ambiguousName:
            "A key cannot store that name as it is. Give a name, keep colons out of the issuer and '60/' out of the start, and use the issuer Steam only for Steam."
        case .unsupported(let thing):
            "This key does not support \(thing). Use the vault or another key for that."
        case .secureChannelNeeded:
            "The key refused. A FIPS key needs a password first, and over NFC a secure channel, which Fob lacks: use USB."
        case .malformedReply: "The key sent an invalid reply. Unplug it, and try again."
        case .refused(let status):
            "The key refused, with status \(String(status, radix: 16, uppercase: true)). Unplug it, and try again."
        case .invalidDate: "There is no code for that date. Give a date from 1970 on."
        case .readerFailed(let code):
            "The reader failed, with code \(String(code, radix: 16, uppercase: true)). Unplug it, and try again."
        }
    }
}
