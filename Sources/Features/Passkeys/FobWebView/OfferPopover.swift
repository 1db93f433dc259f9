import FobGTK
import FobPasskeys
import FobText
import Observation

/// Offers the vault's passkeys below a page's field.
///
/// A page can tell where the pointer does not reach it, and when it loses the focus. So the popover appears before the
/// vault is read, and has one size whatever it shows.
@MainActor @Observable final class OfferPopover {
    enum Outcome {
        case chosen(String)
        /// The user wants the offer gone from this field.
        case dismissed
        case closed
    }

    private let view: WebView
    /// The `iframe` elements around the field, each with its place in its own parent.
    private let containers: [JSON]
    private var offer: PasskeyOffer?
    @ObservationIgnored private var popover: Popover?
    @ObservationIgnored private var completion: ((Outcome) -> Void)?

    init(over view: WebView, inFramesAt containers: [JSON], completion: @escaping (Outcome) -> Void) {
        self.view = view
        self.containers = containers
        self.completion = completion
        popover = Popover(over: view.widget, width: 340, height: 92, content) { [weak self] in self?.close() }
    }

    /// - Parameter field: A `DOMRect` in the field's own frame.
    func point(at field: JSON) {
        let length = { (value: JSON) in (Double(value.string) ?? 0) * self.view.zoomLevel }
        let position = { (axis: String) in ([field] + self.containers).map { length($0[axis]) }.reduce(0, +) }
        popover?.show(
            belowX: position("x"), y: position("y"), width: length(field["width"]),
            height: length(field["height"]))
    }

    /// Fob has no offer if it has been turned off since the request began.
    func fill(with offer: PasskeyOffer?) {
        guard let offer else { return finish(.dismissed) }
        let hadFocus = popover?.containsFocus ?? false
        self.offer = offer
        MainLoop.flush()
        if hadFocus { focus() }
    }

    func focus() { choices.focus() }

    func close() { finish(.closed) }

    @ObservationIgnored private lazy var choices = ButtonStrip(self.offer?.choices ?? []) { choice in
        (choice.title, choice.subtitle)
    } onChoose: { [weak self] choice in
        self?.finish(.chosen(choice?.id ?? ""))
    }

    private var content: Widget {
        VBox(spacing: 2) {
            HBox(spacing: 6) {
                Icon("dialog-password-symbolic").padded(start: 4, end: 0, 0)
                Label(self.offer?.heading ?? "Fob").styled("heading").fillingWidth()
                Label("Press ↓ to choose").styled("caption")
                Button(icon: "window-close-symbolic", "Close", run: { self.finish(.dismissed) })
                    .styled("flat", "circular").unfocusable()
            }
            choices.fillingHeight()
        }
        .onShortcut("Escape|Tab|<Shift>Tab", .beforeChildren) {
            self.finish(.dismissed)
            return true
        }
    }

    private func finish(_ outcome: Outcome) {
        guard let completion = completion.take() else { return }
        if popover?.containsFocus == true { view.widget.focus() }
        popover?.remove()
        completion(outcome)
    }
}
