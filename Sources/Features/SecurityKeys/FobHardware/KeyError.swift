import FobText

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
    /// The key already has an account with that ID.
    case nameTaken
    /// The period, issuer and name take this many bytes, and 64 is the limit.
    case nameTooLong(bytes: Int)
    /// The ID would read back with another issuer, name or period, which could give wrong codes.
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
    public var description: String { failure.description }

    private var wording: (cause: Message, remedy: KeyHardwareRemedy) {
        switch self {
        case .noService:
            ("The smart-card service does not answer.", .startService)
        case .accessDenied:
            (
                "pcscd refuses this login: polkit admits only the user at the computer's own screen.",
                .addPolkitRule
            )
        case .removed:
            (
                "The key was removed. A change that was in progress may or may not have been made.",
                .connectAgain
            )
        case .inUse:
            ("Another program, probably GnuPG, is using the key.", .releaseFromGnuPG)
        case .noApplet:
            ("This key has no one-time codes, or they are turned off for this connection.", .checkApplets)
        case .differentKey: ("That is a different key, or it has been reset.", .startAgain)
        case .passwordNeeded: ("The key needs its password.", .enterPassword)
        case .wrongPassword: ("Wrong password for the key.", .tryAgain)
        case .touchTimedOut: ("The key was not touched in time.", .touchWhenBlinking)
        case .full: ("The key is full.", .removeAccount)
        case .noSuchCredential: ("That account is no longer on the key.", .listAccountsAgain)
        case .damagedCredential:
            ("That account is damaged on the key.", .enrollAgain)
        case .nameTaken: ("The key already has an account of that name.", .chooseAnotherName)
        case .nameTooLong(let bytes):
            ("The issuer and name take \(bytes) bytes, and a key holds 64.", .shortenName)
        case .ambiguousName:
            ("A key cannot store that name as it is.", .useUnambiguousName)
        case .unsupported(let thing):
            ("This key does not support \(thing).", .useVaultOrAnotherKey)
        case .secureChannelNeeded:
            (
                "The key refused. A FIPS key needs a password first, and over NFC a secure channel, which Fob lacks.",
                .setPasswordOrUseUSB
            )
        case .malformedReply: ("The key sent an invalid reply.", .unplug)
        case .refused(let status):
            ("The key refused, with status \(String(status, radix: 16, uppercase: true)).", .unplug)
        case .invalidDate: ("There is no code for that date.", .giveLaterDate)
        case .readerFailed(let code):
            ("The reader failed, with code \(String(code, radix: 16, uppercase: true)).", .unplug)
        }
    }
}

extension KeyError: FailureConvertible {
    package var failure: Failure { Failure(wording.cause, remedy: wording.remedy) }
}
