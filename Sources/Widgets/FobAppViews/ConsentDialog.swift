import FobGTK
import FobSession
import FobSupport
import Observation

@MainActor @Observable private final class Choice {
    var isListening = false
    var search = ""
    var place: Int?
}

/// Only the first call of `answer` counts.
@MainActor func show(_ consent: Consent, over parent: Window?, answer: @escaping (Int?) -> Void) -> Dialog {
    let choice = Choice()
    let content = Column(spacing: 12) {
        Column(spacing: 8) {
            for fact in consent.facts {
                Column {
                    Label(fact.label).styled("caption", "dim-label")
                    Label(fact.value).wrapping(width: 30)
                }.padded(12, 0)
            }
        }.padded(0, 8).framed()
        if !consent.options.isEmpty { options(of: consent, choice) }
    }
    let dialog = Dialog(
        over: parent, consent.title, consent.text, extra: content,
        buttons: [("Refuse", .plain), (consent.verb, .plain)]
    ) { answer($0 == 0 ? nil : choice.place ?? 0) }
    dialog.makeDefault(0)
    dialog.bind { $0.enable(1, choice.isListening && (consent.options.isEmpty || choice.place != nil)) }
    dialog.onShow {
        $0.focus(onButton: "Refuse")
        MainLoop.after(seconds: Consent.deafSeconds) { choice.isListening = true }
    }
    MainLoop.after(seconds: Double(consent.seconds), dialog.close)
    dialog.present()
    return dialog
}

@MainActor private func options(of consent: Consent, _ choice: Choice) -> Widget {
    // What is chosen must be in view, so a new search chooses nothing.
    let search = Editable(get: { choice.search }, set: { (choice.search, choice.place) = ($0, nil) })
    return Column(spacing: 6) {
        if consent.options.count > 4 {
            SearchField("Search", text: search) {}.enabled(if: choice.isListening)
        }
        Scroller(
            Switcher(Array(consent.places(matching: choice.search).prefix(50))) { places in
                Column(spacing: 2) {
                    for place in places {
                        Toggle(
                            consent.options[place],
                            isOn: Editable(
                                get: { choice.place == place }, set: { choice.place = $0 ? place : nil })
                        )
                        .asRow().enabled(if: choice.isListening).styled(
                            "suggested-action", if: choice.place == place)
                    }
                    if places.isEmpty { Label("Nothing matches.").inTheMiddle().styled("dim-label") }
                }
            }
        ).atLeast(height: min(160, 36 * consent.options.count))
    }
}
