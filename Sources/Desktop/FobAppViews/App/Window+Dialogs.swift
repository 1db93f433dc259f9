import FobAppModels
import FobDialogs
import FobGTK

extension Window {
    /// Shows the queue's first dialog over this window, and closes a dialog that leaves the queue unanswered.
    @discardableResult func showingDialogs(from queue: DialogQueue) -> Window {
        var shown: (pending: DialogQueue.Pending, dialog: Window)?
        return bind { window in
            guard queue.pending.first != shown?.pending else { return }
            shown?.dialog.close()
            shown = queue.pending.first.map { pending in
                let dialog = showDialog(pending.request, over: window) { answer in
                    MainLoop.soon { queue.answer(pending, with: answer) }
                }
                return (pending, dialog)
            }
        }
    }
}
