import FobOTP
import FobSupport
import FobVault

/// What a client and the agent say to each other: one request and one reply on each connection.
package struct AgentMessage: Sendable {
    package enum Verb: String, Sendable {
        /// Gives the key, and counts as use.
        case key
        /// Gives the key, and does not count as use.
        case borrow
        /// Gives only the key's id, and does not count as use.
        case status
        /// Takes the key. `seconds` is the idle time.
        case hold
        /// Takes the key. `seconds` is how long to hold it, in use or not.
        case holdFor
        /// Takes the key in the place of one that it holds, and keeps the time to lock.
        case replace
        /// Lends the key for one forecast of lucky codes. It unlocks nothing.
        case forecast
        /// The user has unlocked the vault at the desktop that `key` names, so its screen is not locked. An agent
        /// that was started on demand somewhere else ends, to make way for one that can reach that desktop.
        case arrive
        case lock
        /// `seconds` is the time until it locks, if `key` is not empty.
        case reply
    }

    package let verb: Verb
    package let key: Secret
    package let seconds: UInt64

    package static let sizeLimit = 512

    package init(_ verb: Verb, key: Secret = Secret([]), seconds: UInt64 = 0) {
        self.verb = verb
        self.key = key
        self.seconds = seconds
    }

    package var encoded: Secret {
        .build { output in
            output.append(sized: Release.version)
            output.append(sized: verb.rawValue)
            output.append(sized: key)
            output.append(bigEndian: seconds)
        }
    }

    /// Whether more bytes could make these a message of this version.
    package static func couldStart(_ bytes: Secret) -> Bool {
        let start = Secret.build { $0.append(sized: Release.version) }
        return bytes.count < sizeLimit && bytes[0..<start.count] == start[0..<bytes.count]
    }

    /// `nil` for garbage, for another version's message, and for the start of one.
    package init?(decoding bytes: Secret) {
        var reader = ByteReader(bytes)
        guard (try? reader.text()) == Release.version, let verb = try? Verb(rawValue: reader.text()),
            let key = try? reader.sized(),
            let seconds = try? reader.number(UInt64.self)
        else { return nil }
        self.init(verb, key: key, seconds: seconds)
    }
}
