import FobOTP
import FobText
import FobVault

/// What a client and the agent say to each other: one request and one reply on each connection.
///
/// Every release must get along with every other, because an agent outlasts an upgrade and other programs contain
/// this code. So the tag, the verbs' texts and the order of the fields never change. New fields go at the end, where
/// older readers ignore them.
package struct AgentMessage: Sendable {
    package enum Verb: String, Sendable {
        /// Gives the key, and counts as use.
        case key = "key"
        /// Gives the key, and does not count as use.
        case keyWithoutUse = "borrow"
        /// Gives only the key's id, and does not count as use.
        case status = "status"
        /// Takes the key. `seconds` is the idle time.
        case unlockUntilIdle = "hold"
        /// Takes the key. `seconds` is how long to hold it, in use or not.
        case unlockForDuration = "holdFor"
        /// Takes the key in the place of one that it holds, and keeps the time to lock.
        case replace = "replace"
        /// Lends the key for one forecast of lucky codes. It unlocks nothing.
        case forecast = "forecast"
        /// The user has unlocked the vault at the desktop that `key` names, so its screen is not locked. An agent
        /// that was started on demand somewhere else ends, to make way for one that can reach that desktop.
        case announceDesktop = "arrive"
        case lock = "lock"
        /// `seconds` is the time until it locks, if `key` is not empty.
        case reply = "reply"
    }

    package let verb: Verb
    package let key: Secret
    package let seconds: UInt64
    /// The sender's release.
    package private(set) var version = Release.version

    package static let sizeLimit = 512

    /// It names the protocol, by the release that introduced it. That release sends no ``release`` field.
    private static let tag = "0.1.0"

    package init(_ verb: Verb, key: Secret = Secret([]), seconds: UInt64 = 0) {
        self.verb = verb
        self.key = key
        self.seconds = seconds
    }

    package var encoded: Secret {
        .build { output in
            output.append(sized: Self.tag)
            output.append(sized: verb.rawValue)
            output.append(sized: key)
            output.append(bigEndian: seconds)
            output.append(sized: version)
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

    /// `nil` for garbage, for an unknown verb, and for the start of a message.
    package init?(decoding bytes: Secret) {
        var reader = ByteReader(bytes)
        guard (try? reader.text()) == Self.tag, let verb = try? Verb(rawValue: reader.text()),
            let key = try? reader.sized(),
            let seconds = try? reader.number(UInt64.self)
        else { return nil }
        self.init(verb, key: key, seconds: seconds)
        version = (try? reader.text()) ?? Self.tag
    }
}
