import FobLinux
import FobOTP
import FobText

/// Why no fingerprint can be read. The agent sends the raw values, so they never change.
package enum FingerprintProblem: String, Error, Sendable {
    case noService, noReader, noFinger, busy, notAllowed, interrupted, failed

    /// The argument with which the agent's program only reports the problem, if there is one.
    package static let checkArgument = "--check-fingerprint"

    /// Asks fprintd whether there is a reader and an enrolled finger. Another program does so, because this one
    /// must not load a D-Bus library.
    package static func check() -> FingerprintProblem? {
        guard let output = try? Subprocess(.agent, checkArgument).output(input: [], limit: 64, timeout: 20)
        else { return .failed }
        return output.isEmpty ? nil : FingerprintProblem(rawValue: output.revealText()) ?? .failed
    }

    package var message: Message {
        switch self {
        case .noService: "The fingerprint service does not answer. Install fprintd."
        case .noReader: "No fingerprint reader was found."
        case .noFinger: "No finger is enrolled. Add one in your desktop's settings, or with fprintd-enroll."
        case .busy: "Another program is using the fingerprint reader."
        case .notAllowed: "The system does not let this session use the fingerprint reader."
        case .interrupted: "The fingerprint reader has stopped waiting."
        case .failed: "The fingerprint reader failed."
        }
    }
}
