import FobPrompts
import Observation
import Synchronization

/// The questions that wait for the user. The first is the one to show.
@MainActor @Observable package final class DialogQueue {
    package struct Pending: Equatable {
        package let request: DialogRequest
        fileprivate let number: Int
        fileprivate let continuation: CheckedContinuation<DialogRequest.Answer?, Never>

        package static func == (left: Pending, right: Pending) -> Bool { left.number == right.number }
    }

    package private(set) var pending: [Pending] = []
    private var requestCount = 0

    package init() {}

    /// `nil` if the user backs out.
    @discardableResult
    package func ask(_ request: DialogRequest) async -> DialogRequest.Answer? {
        requestCount += 1
        let number = requestCount
        return await withTaskCancellationHandler {
            await withCheckedContinuation {
                pending.append(Pending(request: request, number: number, continuation: $0))
            }
        } onCancel: {
            Task { @MainActor in
                for asked in pending where asked.number == number { answer(asked, with: nil) }
            }
        }
    }

    /// Only the first answer counts.
    package func answer(_ asked: Pending, with answer: DialogRequest.Answer?) {
        guard let index = pending.firstIndex(of: asked) else { return }
        pending.remove(at: index).continuation.resume(returning: answer)
    }

    func cancelAll() { for asked in pending { answer(asked, with: nil) } }

    /// Shows a message, and does not wait for it to be read.
    package func showNotice(_ title: String, _ text: String) {
        Task { await ask(DialogRequest(.notice, title, text)) }
    }
}
