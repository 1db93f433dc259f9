import FobPrompts
import Observation
import Synchronization

/// The dialogs that are waiting for an answer. The window shows the first.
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

    /// Returns the answer, or `nil` if the user cancels.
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
                for dialog in pending where dialog.number == number { answer(dialog, with: nil) }
            }
        }
    }

    /// Closes a dialog with an answer. Any later answer to the same dialog is ignored.
    package func answer(_ dialog: Pending, with answer: DialogRequest.Answer?) {
        guard let index = pending.firstIndex(of: dialog) else { return }
        pending.remove(at: index).continuation.resume(returning: answer)
    }

    func cancelAll() { for dialog in pending { answer(dialog, with: nil) } }

    /// Asks a yes-or-no question, and returns whether the user agreed.
    func confirm(_ request: DialogRequest) async -> Bool { await ask(request) != nil }

    /// Shows a message, and does not wait for it to be read.
    package func showNotice(_ title: String, _ text: String) {
        Task { await ask(DialogRequest(.notice, title, text)) }
    }
}
