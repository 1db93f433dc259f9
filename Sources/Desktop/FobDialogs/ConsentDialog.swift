import FobGTK
import FobPrompts
import FobText
import Observation

@MainActor @Observable private final class Choice {
    var isListening = false
    var search = ""
    var index: Int?
}

/// Only the first call of `answer` counts.
@MainActor func show(_ consent: ConsentRequest, over parent: Window?, answer: @escaping (Int?) -> Void)
    -> Dialog
{
    let choice = Choice()
    // GTK asks a scroller for its height before it knows how its text will wrap.
    let (factsLimit, factsHeight) = (
        consent.options.isEmpty ? 300 : 220, consent.facts.reduce(10) { $0 + 43 + 19 * ($1.value.count / 34) }
    )
    let content = VBox(spacing: 12) {
        ScrollView(
            upTo: factsLimit,
            VBox(spacing: 8) {
                for fact in consent.facts {
                    VBox {
                        Label(fact.label).styled("caption", "dim-label")
                        Label(fact.value).wrapping(width: 30).unhyphenated().leftToRight()
                    }.padded(12, 0)
                }
            }.padded(0, 8)
        ).minimumSize(width: 300, height: min(factsLimit, factsHeight)).framed()
        if !consent.options.isEmpty { options(of: consent, choice) }
    }
    let agreeing = consent.alternatives.count + 1
    let dialog = Dialog(
        over: parent, consent.title, consent.text, extra: content,
        buttons: (["Cancel"] + consent.alternatives + [consent.confirmLabel]).map { ($0, .plain) }
    ) { answer($0 == 0 ? nil : $0 == agreeing ? choice.index ?? 0 : max(1, consent.options.count) + $0 - 1) }
    dialog.makeDefault(0)
    dialog.bind {
        for index in 1..<agreeing { $0.enable(index, choice.isListening) }
        $0.enable(agreeing, choice.isListening && (consent.options.isEmpty || choice.index != nil))
    }
    dialog.onShow {
        $0.focus(onButton: "Cancel")
        MainLoop.after(seconds: ConsentRequest.inputDelay) { choice.isListening = true }
    }
    MainLoop.after(seconds: Double(consent.timeout), dialog.close)
    dialog.present()
    return dialog
}

@MainActor private func options(of consent: ConsentRequest, _ choice: Choice) -> Widget {
    // What is chosen must be in view, so a new search chooses nothing.
    let search = Editable(get: { choice.search }, set: { (choice.search, choice.index) = ($0, nil) })
    return VBox(spacing: 6) {
        if consent.options.count > 4 {
            SearchField("Search", text: search) {
                if case let places = consent.indexes(matching: choice.search), places.count == 1 {
                    choice.index = places[0]
                }
            }.enabled(if: choice.isListening)
        }
        ScrollView(
            Switcher(consent.indexes(matching: choice.search)) { places in
                VBox(spacing: 2) {
                    for index in places.prefix(50) {
                        ToggleButton(
                            consent.options[index],
                            isOn: Editable(
                                get: { choice.index == index }, set: { choice.index = $0 ? index : nil })
                        )
                        .asRow().enabled(if: choice.isListening).styled(
                            "suggested-action", if: choice.index == index)
                    }
                    if places.count > 50 {
                        Label("Search to find the other \((places.count - 50).withThousandsSeparators).")
                            .textCentered()
                            .styled("dim-label")
                    }
                    if places.isEmpty { Label("Nothing matches.").textCentered().styled("dim-label") }
                }
            }
        ).minimumSize(height: min(140, 36 * consent.options.count))
    }
}
