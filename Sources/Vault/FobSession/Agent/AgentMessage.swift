import FobOTP
import FobText
import FobVault

/// A message between a client and the agent. Each connection carries one request and one reply.
///
/// Every release must work with every other, because an agent keeps running through an upgrade and other
/// programs contain this code. The tag, the verbs' raw values and the order of the fields therefore never
/// change. New fields go at the end, where older readers ignore them.
package struct AgentMessage: Sendable {
    package enum Verb: String, Sendable {
        /// Asks for the key, and restarts the idle timer.
        case key = "key"
        /// Asks for the key, without restarting the idle timer.
        case keyWithoutRestartingTimer = "borrow"
        /// Asks for the key's id, without restarting the idle timer.
        case status = "status"
        /// Gives the agent the key. `seconds` is the idle timeout.
        case unlockUntilIdle = "hold"
        /// Gives the agent the key. `seconds` is how long to hold it, whether or not it is used.
        case unlockForDuration = "holdFor"
        /// Replaces the key of an agent that is unlocked. The time when it locks does not change.
        case replace = "replace"
        /// Lends the key for one forecast of lucky codes. It unlocks nothing.
        case forecast = "forecast"
        /// Says that the user has unlocked the vault in a desktop session, so its screen is not locked. `key`
        /// holds that session's id. An agent that was started on demand elsewhere exits, so that one can
        /// start in this session.
        case announceDesktop = "arrive"
        /// Makes the agent forget the key, the PIN and the fingerprint.
        case lock = "lock"
        /// Says that the passphrase was typed for the key whose id is `key`. `details` is a `QuickUnlock`.
        case arm = "arm"
        /// Asks for an ``AgentVerdict`` on the PIN whose seed is `details`. A match may reopen the vault only if
        /// `seconds` is not 0.
        case checkPIN = "pin"
        /// Asks for an ``AgentVerdict`` on the next finger, with `seconds` as for a PIN. Closing the connection
        /// cancels this.
        case checkFingerprint = "finger"
        /// The agent's answer. If `key` is not empty, `seconds` is the time until the agent locks.
        case reply = "reply"
    }

    package let verb: Verb
    /// The vault's key, or else the id that ``Verb`` describes.
    package let key: Secret
    package let seconds: UInt64
    /// The sender's release.
    package private(set) var version = Release.version
    /// What ``Verb`` describes. In the reply to `status` it is a ``QuickUnlockStatus``, and an agent that sends none
    /// must not be sent the verbs that use this field: release 0.1.0 would leave them unanswered.
    package let details: Secret

    package static let sizeLimit = 512

    /// The protocol is named after the release that introduced it. That release sends no ``version`` field.
    private static let tag = "0.1.0"

    package init(_ verb: Verb, key: Secret = Secret([]), seconds: UInt64 = 0, details: Secret = Secret([])) {
        self.verb = verb
        self.key = key
        self.seconds = seconds
        self.details = details
    }

    /// The vault's key, if this message gives it to the agent. A desktop's id can have the same length as a key.
    package var offeredKey: DataKey? {
        [.unlockUntilIdle, .unlockForDuration, .replace, .forecast].contains(verb) ? DataKey(key) : nil
    }

    package var encoded: Secret {
        .build { output in
            output.append(sized: Self.tag)
            output.append(sized: verb.rawValue)
            output.append(sized: key)
            output.append(bigEndian: seconds)
            output.append(sized: version)
            if !details.isEmpty { output.append(sized: details) }
        }
    }

    /// Whether more bytes could make these a message. A verb of a later release is refused without waiting.
    package static func couldStart(_ bytes: Secret) -> Bool {
        let start = Secret.build { $0.append(sized: tag) }
        guard bytes.count < sizeLimit, bytes[0..<start.count] == start[0..<bytes.count] else { return false }
        var reader = ByteReader(bytes)
        guard (try? reader.text()) != nil, let verb = try? reader.text() else { return true }
        return Verb(rawValue: verb) != nil
    }

    /// Returns `nil` for invalid bytes, an unknown verb or an incomplete message.
    package init?(decoding bytes: Secret) {
        var reader = ByteReader(bytes)
        guard (try? reader.text()) == Self.tag, let verb = try? Verb(rawValue: reader.text()),
            let key = try? reader.sized(),
            let seconds = try? reader.number(UInt64.self)
        else { return nil }
        let version = (try? reader.text()) ?? Self.tag
        self.init(verb, key: key, seconds: seconds, details: (try? reader.sized()) ?? Secret([]))
        self.version = version
    }
}
