import Dispatch
import FobLinux
import FobOTP
import FobText

/// A conversation with `fob-app`, which reads questions in JSON and prints events. `null` dismisses the dialog.
extension ConsentConversation {
    /// Blocks until the dialog is closed or dismissed.
    func run(in app: Subprocess, until dismissal: Cancellation) throws {
        let connection = try app.startWithConnection()
        observe { try? connection.sendDelimited(Secret($0.json.text.utf8)) }
        defer {
            observe { _ in }
            try? connection.sendDelimited(Secret(JSON.null.text.utf8))
        }
        let ended = DispatchSemaphore(value: 0)
        runOnNewThread { [self] in
            for message in connection.delimitedMessages() { Event(decoding: message).map(send) }
            ended.signal()
        }
        dismissal.during({ ended.wait() }, interrupt: { ended.signal() })
        guard wasShown || dismissal.isCancelled else { throw DialogRequest.noDialog }
    }

    /// The conversation that the parent of `fob-app` has started, once its first question has come.
    ///
    /// - Parameter exit: Called on another thread, once the parent has dismissed the dialog or has gone.
    package static func withParent(exit: @escaping @Sendable () -> Never) async -> ConsentConversation {
        await withCheckedContinuation { continuation in
            runOnNewThread {
                let parent = HelperConnection.toParent
                let messages = parent.delimitedMessages()
                func nextQuestion() -> ConsentRequest {
                    guard let message = messages.next(), let json = try? JSON(parsing: message.revealBytes()),
                        json != .null
                    else { exit() }
                    return ConsentRequest(json: json)
                }
                let conversation = ConsentConversation(nextQuestion())
                runOnNewThread {
                    while let event = try? conversation.nextEvent() {
                        try? parent.sendDelimited(event.encoded)
                    }
                }
                continuation.resume(returning: conversation)
                while true { conversation.show(nextQuestion()) }
            }
        }
    }
}

extension ConsentConversation.Event {
    package init?(decoding message: Secret) {
        guard !message.isEmpty else { return nil }
        let payload = message[1..<message.count]
        switch message[0..<1].revealText() {
        case "R": self = .ready
        case "X": self = .closed
        case "A": self = .choseAlternative(payload.revealText())
        case "C":
            guard let space = payload.withUnsafeBytes({ $0.firstIndex(of: UInt8(ascii: " ")) }) else {
                return nil
            }
            self = .confirmed(
                option: Int(payload[0..<space].revealText()), secret: payload[space + 1..<payload.count])
        default: return nil
        }
    }

    /// The event as `fob-app` prints it: a letter for its case, and then its values.
    package var encoded: Secret {
        .build {
            switch self {
            case .ready: $0.append("R")
            case .closed: $0.append("X")
            case .interrupted: break
            case .choseAlternative(let label): $0.append("A" + label)
            case .confirmed(let option, let secret):
                $0.append("C\(option.map(String.init) ?? "") ")
                $0.append(secret)
            }
        }
    }
}
