import FobGTK
import FobPrompts
import FobText

/// The sizes are in em, so that the dialog grows with large text.
private let style = """
    .fob-consent { min-width: 26em; padding: 0 22px 18px 22px; outline: none; }
    .fob-consent .fob-warning-badge { padding: 14px; border-radius: 99px; color: @error_color;
        background: alpha(@error_bg_color, 0.16); }
    .fob-consent .fob-answer { min-height: 2em; }
    .fob-consent .fob-alternative { min-height: 1.5em; padding: 3px 10px; font-weight: normal; color: @accent_color; }
    .fob-consent .fob-alternative.risky { color: @error_color; }
    .fob-consent .fob-alternative:disabled { color: alpha(@window_fg_color, 0.8); }
    .fob-consent row.field entry { background: none; box-shadow: none; outline: none; padding: 0; min-height: 26px; }
    .fob-consent row.field:focus-within { outline: 2px solid @accent_color; outline-offset: -2px; }
    """

/// Shows a consent dialog. `answer` can be called more than once, and only its first call counts.
///
/// - Parameter conversation: If there is one, it gets the answers, and `answer` only learns that the dialog has closed.
@MainActor func showConsentDialog(
    _ consent: ConsentRequest, in conversation: ConsentConversation?, over parent: Window?,
    answer: @escaping (Int?) -> Void
) -> Window {
    StyleSheet.addOnce(style)
    var shownWindow: Window?
    let model = ConsentModel(conversation?.question ?? consent) { event in
        if let conversation { return conversation.send(event) }
        guard let index = consent.answerIndex(of: event) else { return }
        answer(index)
        shownWindow?.close()
    }
    conversation?.observe { [weak model, weak conversation] _ in
        Task { @MainActor [model, conversation] in
            if let conversation { model?.show(conversation.question) }
        }
    }
    let window = Window(dialogOver: parent, title: model.question.title, icon: Release.applicationID)
    shownWindow = window
    window.onClose { answer(nil) }
    MainLoop.after(seconds: Double(consent.timeout), window.close)
    window.withContent(
        VBox {
            HeaderBar(brand()).styled("flat")
            ConsentView(model, in: window).content
        }
    ).onShow { _ in model.delayInput() }.present()
    return window
}

/// A dialog that appears over a browser must say who is asking.
@MainActor func brand() -> Widget {
    HBox(spacing: 8) {
        Icon(Release.applicationID, size: 28)
        Label("Fob").styled("heading")
    }
}

extension ConsentRequest {
    fileprivate func answerIndex(of event: ConsentConversation.Event) -> Int? {
        switch event {
        case .confirmed(let option, _): option ?? 0
        case .choseAlternative(let label):
            alternatives.firstIndex(of: label).map { firstAlternativeIndex + $0 }
        case .ready, .interrupted, .closed: nil
        }
    }
}
