import Dispatch
import FobDBus
import FobLinux
import FobSession

/// Reads fingers for the agent's clients, one at a time, on a thread of its own.
///
/// One touch answers one request. The newest request takes the reader, because its prompt is the one in front.
final class FingerprintChecker {
    private let keyHolder: KeyHolder
    private let queue = DispatchQueue(label: "fingerprint")
    private var currentInterruption: WakeupPipe?

    init(keyHolder: KeyHolder) { self.keyHolder = keyHolder }

    /// Why no finger could be read now, if there is a reason.
    static func problem() -> FingerprintProblem? {
        do {
            _ = try FingerprintReader()
            return nil
        } catch {
            return FingerprintProblem(error)
        }
    }

    func answer(_ request: AgentMessage, on connection: FileDescriptor) {
        guard keyHolder.accepts(.finger(matches: true), for: request), let interruption = try? WakeupPipe()
        else {
            _ = connection.send(AgentVerdict.refused.reply.encoded)
            return
        }
        interrupt()
        currentInterruption = interruption
        queue.async { [keyHolder] in
            Scan(request: request, client: connection, interruption: interruption, keyHolder: keyHolder).run()
        }
    }

    func interrupt() { currentInterruption.take()?.signal() }
}

private struct Scan {
    let request: AgentMessage
    let client: FileDescriptor
    let interruption: WakeupPipe
    let keyHolder: KeyHolder

    /// A client sends nothing after its request, so its connection becomes readable only when it leaves.
    private var interruptions: [FileDescriptor] { [client, interruption.readEnd] }

    private var isInterrupted: Bool { !interruptions.wait(seconds: 0).isEmpty }

    func run() {
        guard !isInterrupted else { return send(.readerFailed(.interrupted)) }
        do {
            let reader = try FingerprintReader()
            defer { reader.release() }
            try reader.start()
            _ = client.send(AgentVerdict.readerIsReady)
            send(verdict(matches: try reader.waitForFinger(unless: interruptions)))
        } catch {
            send(.readerFailed(FingerprintProblem(error)))
        }
    }

    private func verdict(matches: Bool?) -> AgentVerdict {
        // A miss counts even if the client has left. A match does not, since nobody is asking any more.
        guard let matches, !matches || !isInterrupted else {
            let isStillAccepted = keyHolder.accepts(.finger(matches: true), for: request)
            return isStillAccepted ? .readerFailed(.interrupted) : .refused
        }
        return keyHolder.check(.finger(matches: matches), for: request)
    }

    private func send(_ verdict: AgentVerdict) { _ = client.send(verdict.reply.encoded) }
}

extension FingerprintProblem {
    fileprivate init(_ problem: FingerprintReader.Problem) {
        self =
            switch problem {
            case .noService: .noService
            case .noReader: .noReader
            case .noFinger: .noFinger
            case .busy: .busy
            case .notAllowed: .notAllowed
            case .failed: .failed
            }
    }
}
