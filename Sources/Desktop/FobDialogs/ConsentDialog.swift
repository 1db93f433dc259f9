import FobGTK
import FobPrompts
import FobText
import Observation

@MainActor @Observable private final class ConsentState {
    /// This is false at first, because the user may still be typing into another window.
    var acceptsInput = false
    var search = ""
    var selectedOption: Int?
}

private let visibleOptionLimit = 50

/// Shows a consent dialog. `answer` can be called more than once, and only its first call counts.
@MainActor func showConsentDialog(
    _ consent: ConsentRequest, over parent: Window?, answer: @escaping (Int?) -> Void
) -> Dialog {
    let state = ConsentState()
    let content = VBox(spacing: 12) {
        factsView(of: consent)
        if !consent.options.isEmpty { optionsView(of: consent, state) }
    }
    // The buttons are Cancel, then the alternatives, and then the one that approves.
    let cancelButton = 0
    let approveButton = consent.alternatives.count + 1
    let dialog = Dialog(
        over: parent, consent.title, consent.text, extra: content,
        buttons: (["Cancel"] + consent.alternatives + [consent.confirmLabel]).map { ($0, .plain) }
    ) { button in
        switch button {
        case cancelButton: answer(nil)
        case approveButton: answer(state.selectedOption ?? 0)
        default:
            let firstAlternativeAnswer = max(1, consent.options.count)
            answer(firstAlternativeAnswer + button - 1)
        }
    }
    dialog.makeDefault(cancelButton)
    dialog.bind {
        for alternativeButton in 1..<approveButton { $0.enable(alternativeButton, state.acceptsInput) }
        let hasRequiredSelection = consent.options.isEmpty || state.selectedOption != nil
        $0.enable(approveButton, state.acceptsInput && hasRequiredSelection)
    }
    dialog.onShow {
        $0.focus(button: cancelButton)
        MainLoop.after(seconds: ConsentRequest.inputDelay) { state.acceptsInput = true }
    }
    MainLoop.after(seconds: Double(consent.timeout), dialog.close)
    dialog.present()
    return dialog
}

@MainActor private func factsView(of consent: ConsentRequest) -> Widget {
    let heightLimit = consent.options.isEmpty ? 300 : 220
    // The height is estimated, because GTK measures a scrolled window before it knows how the text will wrap.
    let estimatedHeight = consent.facts.reduce(10) { $0 + 43 + 19 * ($1.value.count / 34) }
    return ScrollView(
        upTo: heightLimit,
        VBox(spacing: 8) {
            for fact in consent.facts {
                VBox {
                    Label(fact.label).styled("caption", "dim-label")
                    Label(fact.value).wrapping(width: 30).unhyphenated().leftToRight()
                }.padded(12, 0)
            }
        }.padded(0, 8)
    ).minimumSize(width: 300, height: min(heightLimit, estimatedHeight)).framed()
}

@MainActor private func optionsView(of consent: ConsentRequest, _ state: ConsentState) -> Widget {
    let search = Editable(
        get: { state.search },
        set: { text in
            state.search = text
            // A new search clears the selection, so that the user never approves an option that is out of view.
            state.selectedOption = nil
        })
    return VBox(spacing: 6) {
        if consent.options.count > 4 {
            SearchField("Search", text: search) {
                if !state.search.isEmpty {
                    state.selectedOption =
                        ConsentRequest.OptionSearch(consent.options).indexes(matching: state.search).first
                }
            }.enabled(if: state.acceptsInput)
        }
        ScrollView(
            Switcher(ConsentRequest.OptionSearch(consent.options).indexes(matching: state.search)) {
                matches in
                VBox(spacing: 2) {
                    for index in matches.prefix(visibleOptionLimit) {
                        optionButton(consent.options[index].label, at: index, state)
                    }
                    if matches.count > visibleOptionLimit {
                        Label(
                            "Search to see \((matches.count - visibleOptionLimit).withThousandsSeparators) more."
                        ).textCentered().styled("dim-label")
                    }
                    if matches.isEmpty { Label("No results").textCentered().styled("dim-label") }
                }
            }
        ).minimumSize(height: min(140, 36 * consent.options.count))
    }
}

@MainActor private func optionButton(_ title: String, at index: Int, _ state: ConsentState) -> Widget {
    let isSelected = Editable(
        get: { state.selectedOption == index }, set: { state.selectedOption = $0 ? index : nil })
    return ToggleButton(title, isOn: isSelected).asRow().enabled(if: state.acceptsInput)
        .styled("suggested-action", if: state.selectedOption == index)
}
