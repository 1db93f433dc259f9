import FobGTK
import FobOTP
import FobPrompts
import Observation

/// What the user has typed and selected in a consent dialog, and when that may count as an answer.
@MainActor @Observable final class ConsentModel {
    private(set) var question: ConsentRequest
    /// This is false at first, because the user may still be typing into another window.
    private(set) var acceptsInput = false
    /// Whether an answer is being checked.
    private(set) var isChecking = false
    /// The indexes of the options that match the search, with the best first.
    private(set) var matches: [Int] = []
    var selectedOption: Int?
    var secret = ""
    var search = "" { didSet { if search != oldValue { updateMatches() } } }

    @ObservationIgnored private var optionSearch: ConsentRequest.OptionSearch
    @ObservationIgnored private var delayCount = 0
    private let send: (ConsentConversation.Event) -> Void

    private static let shownOptionLimit = 60

    init(_ question: ConsentRequest, send: @escaping (ConsentConversation.Event) -> Void) {
        self.question = question
        self.send = send
        optionSearch = ConsentRequest.OptionSearch(question.options)
        acceptsInput = question.style == .expected
        updateMatches()
    }

    /// Whether the dialog leads to approval, so that Enter approves.
    var suggestsApproval: Bool { [.suggested, .expected].contains(question.style) }

    var hasSearchField: Bool {
        question.options.count > (question.style == .expected ? 0 : 4)
    }

    var shownMatches: [Int] { Array(matches.prefix(Self.shownOptionLimit)) }

    var canAnswer: Bool { acceptsInput && !isChecking && !question.isPlaceholder }

    /// The user may prove who they are first, and choose an option afterward.
    var canConfirm: Bool {
        canAnswer && (question.options.isEmpty || selectedOption != nil || question.verification != nil)
    }

    func show(_ next: ConsentRequest) {
        let hasOtherOptions = next.options != question.options
        question = next
        isChecking = false
        guard hasOtherOptions else { return }
        optionSearch = ConsentRequest.OptionSearch(next.options)
        search = ""
        updateMatches()
    }

    /// Ignores answers until this has not been called for a moment.
    func delayInput() {
        guard question.style != .expected else { return send(.ready) }
        acceptsInput = false
        delayCount += 1
        MainLoop.after(seconds: ConsentRequest.inputDelay) { [self, delayCount] in
            guard delayCount == self.delayCount else { return }
            acceptsInput = true
            send(.ready)
        }
    }

    func moveSelection(by offset: Int) {
        let shown = shownMatches
        guard acceptsInput, !shown.isEmpty else { return }
        let place = selectedOption.flatMap(shown.firstIndex).map { $0 + offset } ?? 0
        selectedOption = shown[min(max(place, 0), shown.count - 1)]
    }

    /// Enter in the search field or on an option approves what is selected. It first selects the best match.
    func activateSelection() {
        if selectedOption != nil { return confirm() }
        if !search.isEmpty { moveSelection(by: 1) }
    }

    func confirm() {
        let lacksSecret = question.verification != nil && secret.isEmpty
        guard canConfirm, !lacksSecret else { return }
        let typed = Secret(secret.utf8)
        secret = ""
        isChecking = true
        send(.confirmed(option: selectedOption, secret: typed))
    }

    func choose(alternative: String) {
        guard canAnswer else { return }
        isChecking = true
        send(.choseAlternative(alternative))
    }

    /// A new search replaces the selection, so that the user never approves an option that is out of view.
    private func updateMatches() {
        matches = optionSearch.indexes(matching: search)
        selectedOption = matches.first.flatMap { best in
            suggestsApproval && (!search.isEmpty || question.options[best].isSuggested) ? best : nil
        }
    }
}
