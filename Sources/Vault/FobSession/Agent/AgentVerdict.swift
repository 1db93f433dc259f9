import FobOTP
import FobVault

/// The agent's answer to a PIN or a fingerprint.
package enum AgentVerdict: Equatable, Sendable {
    case match
    case miss(triesLeft: Int)
    /// The agent does not accept this method now, and counted nothing.
    case refused
    case readerFailed(FingerprintProblem)

    /// The byte that the agent sends before its reply, once the reader waits for a finger. No message starts with it.
    package static let readerIsReady = Secret([0xFF])

    /// Anything but a whole reply is a refusal.
    init(_ reply: AgentMessage?) {
        var reader = ByteReader(reply?.details ?? Secret([]))
        switch (try? reader.text(), try? reader.text()) {
        case ("match", _?): self = .match
        case ("miss", let count?): self = .miss(triesLeft: Int(count) ?? 0)
        case ("reader", let name?): self = .readerFailed(FingerprintProblem(rawValue: name) ?? .failed)
        default: self = .refused
        }
    }

    package var reply: AgentMessage {
        let (name, value) =
            switch self {
            case .match: ("match", "")
            case .miss(let triesLeft): ("miss", String(triesLeft))
            case .refused: ("refused", "")
            case .readerFailed(let problem): ("reader", problem.rawValue)
            }
        let details = Secret.build {
            $0.append(sized: name)
            $0.append(sized: value)
        }
        return AgentMessage(.reply, details: details)
    }
}
