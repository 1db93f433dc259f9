import FobGTK
import FobOTP
import FobPrompts
import Observation

@MainActor @Observable private final class Typing {
    var text = ""
}

/// Only the first call of `answer` counts.
@MainActor @discardableResult package func showDialog(
    _ question: DialogRequest, over parent: Window?, answer: @escaping (DialogRequest.Answer?) -> Void
) -> Dialog {
    var (dialog, extra, verb, emphasis): (Dialog?, Widget?, String?, Dialog.Emphasis) = (
        nil, nil, nil, .suggested
    )
    let typing = Typing()
    func finish(_ given: DialogRequest.Answer) {
        answer(given)
        dialog?.close()
    }
    switch question.kind {
    case .notice: break
    case .progress: extra = Spinner("Waiting", isSpinning: true).minimumSize(height: 32)
    case .consent(let consent):
        return show(consent, over: parent) { answer($0.map(DialogRequest.Answer.index)) }
    case .confirmation(let word): verb = word
    case .destructiveConfirmation(let word): (verb, emphasis) = (word, .destructive)
    case .password:
        let field = EntryRow(question.title, Editable(typing, \.text), isSecret: true) {
            finish(.text(Secret(typing.text.utf8)))
        }
        (extra, verb) = (Group { field.focusedOnShow() }, "Continue")
    case .choice(let options):
        extra = ScrollView(
            Group {
                for (index, option) in options.enumerated().prefix(100) {
                    Row(option).onActivate { finish(.index(index)) }
                }
            }.aligned(.fill, .start)
        ).minimumSize(height: min(300, 60 * options.count)).onShow { $0.focusWithin() }
    }
    let cancel = question.kind == .notice ? "Close" : "Cancel"
    let made = Dialog(
        over: parent, question.title, question.text, extra: extra,
        buttons: [cancel, question.extraButtonLabel].compactMap { $0.map { ($0, .plain) } }
            + (verb.map { [($0, emphasis)] } ?? [])
    ) {
        answer(
            $0 == 0
                ? nil
                : $0 == 1 && question.extraButtonLabel != nil ? .extraButton : .text(Secret(typing.text.utf8))
        )
    }
    dialog = made
    made.present()
    return made
}

/// Shows it until the user answers, or the task is cancelled.
@MainActor package func askInDialog(_ question: DialogRequest, over parent: @MainActor () -> Window?) async
    -> DialogRequest
    .Answer?
{
    let (answers, continuation) = AsyncStream.makeStream(of: DialogRequest.Answer?.self)
    let dialog = showDialog(question, over: parent()) { continuation.yield($0) }
    defer { dialog.close() }
    for await answer in answers { return answer }
    return nil
}
