import FobGTK
import FobOTP
import FobPrompts
import Observation

@MainActor @Observable private final class PasswordField {
    var text = ""
}

/// Shows the dialog for a request. `answer` can be called more than once, and only its first call counts.
@MainActor @discardableResult package func showDialog(
    _ request: DialogRequest, over parent: Window?, answer: @escaping (DialogRequest.Answer?) -> Void
) -> Window {
    var shownDialog: Dialog?
    var content: Widget?
    var confirmButton: (title: String, emphasis: Dialog.Emphasis)?
    let password = PasswordField()
    func finish(with given: DialogRequest.Answer) {
        answer(given)
        shownDialog?.close()
    }
    switch request.kind {
    case .notice: break
    case .progress: content = Spinner("Waiting", isSpinning: true).minimumSize(height: 32)
    case .consent(let consent):
        return showConsentDialog(consent, in: request.conversation, over: parent) {
            answer($0.map(DialogRequest.Answer.index))
        }
    case .confirmation(let label): confirmButton = (label, .suggested)
    case .destructiveConfirmation(let label): confirmButton = (label, .destructive)
    case .password:
        let field = EntryRow(request.title, Editable(password, \.text), isSecret: true, showsTitle: false) {
            finish(with: .text(Secret(password.text.utf8)))
        }
        content = Group { field.focusedOnShow() }
        confirmButton = ("Continue", .suggested)
    case .choice(let options):
        content = ScrollView(
            Group {
                for (index, option) in options.enumerated().prefix(100) {
                    Row(option).onActivate { finish(with: .index(index)) }
                }
            }.aligned(.fill, .start)
        ).minimumSize(height: min(300, 60 * options.count)).onShow { $0.focusWithin() }
    }

    var buttons: [(title: String, emphasis: Dialog.Emphasis)] = [
        (request.kind == .notice ? "Close" : "Cancel", .plain)
    ]
    if let label = request.extraButtonLabel { buttons.append((label, .plain)) }
    if let confirmButton { buttons.append(confirmButton) }
    let dialog = Dialog(over: parent, request.title, request.text, extra: content, buttons: buttons) {
        button in
        switch button {
        case 0: answer(nil)
        case 1 where request.extraButtonLabel != nil: answer(.extraButton)
        default: answer(.text(Secret(password.text.utf8)))
        }
    }
    if parent == nil { dialog.prepend(brand().centered()) }
    shownDialog = dialog
    dialog.present()
    return dialog
}

/// Shows the dialog for a request until the user answers, or the task is canceled.
@MainActor package func askInDialog(_ request: DialogRequest, over parent: @MainActor () -> Window?) async
    -> DialogRequest.Answer?
{
    let (answers, continuation) = AsyncStream.makeStream(of: DialogRequest.Answer?.self)
    let dialog = showDialog(request, over: parent()) { continuation.yield($0) }
    defer { dialog.close() }
    for await answer in answers { return answer }
    return nil
}
