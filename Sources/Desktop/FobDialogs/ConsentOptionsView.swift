import FobGTK
import FobIcons
import FobPrompts
import FobText

private let style =
    """
    .fob-option { min-height: 2.8em; padding: 2px 8px 2px 6px; border-radius: 10px; font-weight: normal; transition: none; }
    .fob-option:checked { background: alpha(@accent_bg_color, 0.18); box-shadow: inset 0 0 0 1px @accent_color; }
    .fob-monogram { min-width: 32px; min-height: 32px; border-radius: 8px; color: white; font-size: 13px; font-weight: bold; }
    """
    + (1...5).map { ".fob-rows-\($0) { min-height: \(3.1 * Double($0))em; }" }.joined()
    // Half of one more row shows that the list goes on.
    + (3...5).map { ".fob-rows-\($0).longer { min-height: \(3.1 * Double($0) + 1.6)em; }" }.joined()
    + Monogram.colors.enumerated().map {
        ".fob-color-\($0) { background: rgb(\($1 >> 16), \($1 >> 8 & 255), \($1 & 255)); }"
    }.joined()

/// The options of a consent dialog. They are searched and selected with the keys of the picker.
@MainActor struct ConsentOptionsView {
    let content: Widget
    let searchField: Widget
    /// These work anywhere in the dialog.
    let shortcuts: [MenuAction]

    private struct Listing: Equatable {
        let options: [ConsentRequest.Option]
        let shown: [Int]
        let hiddenCount: Int
        let hasHeadings: Bool
    }

    private static let pageLength = 5

    init(_ model: ConsentModel) {
        StyleSheet.addOnce(style)
        // The focus stays in the field, so a screen reader learns of the selection from the field's name.
        let searchField = SearchField(
            "Search", text: Editable(model, \.search), onEnter: model.activateSelection
        )
        .accessibleName(
            model.selectedOption.map { "Search: \(model.question.options[$0].label)" } ?? "Search"
        )
        .enabled(if: model.acceptsInput).visible(if: model.hasSearchField)
        self.searchField = searchField
        let listing = Derived(
            Listing(
                options: model.question.options, shown: model.shownMatches,
                hiddenCount: model.matches.count - model.shownMatches.count,
                hasHeadings: model.search.isEmpty && Set(model.question.options.map(\.isSuggested)).count == 2
            ))
        content = VBox(spacing: 6) {
            searchField
            Switcher(listing.value) { Self.list($0, model) }
        }.visible(if: !model.question.options.isEmpty)
        shortcuts = ["Up": -1, "Down": 1, "Page_Up": -Self.pageLength, "Page_Down": Self.pageLength].map {
            keys, offset in
            MenuAction(
                "Select", shortcut: keys, if: !model.question.options.isEmpty,
                run: { model.moveSelection(by: offset) })
        }
    }

    private static func list(_ listing: Listing, _ model: ConsentModel) -> Widget {
        let rows = listing.shown.map { row(listing.options[$0], at: $0, model) }
        let firstOther = listing.shown.first { !listing.options[$0].isSuggested }
        let scrollView = ScrollView(
            VBox {
                if listing.hasHeadings { heading(model.question.suggestedHeading) }
                for (index, row) in zip(listing.shown, rows) {
                    if listing.hasHeadings, index == firstOther { heading("Others") }
                    row
                }
                if listing.hiddenCount > 0 {
                    note("Search to see \(listing.hiddenCount.withThousandsSeparators) more.")
                }
                if rows.isEmpty { note("No results") }
            })
        // The height does not depend on the search, so that the buttons stay where they are.
        let rowCount = listing.options.count + (Set(listing.options.map(\.isSuggested)).count == 2 ? 1 : 0)
        let needsRoom = model.question.verification != nil || model.question.facts.count > 2
        let rowLimit = needsRoom ? 3 : pageLength
        return scrollView.styled("fob-rows-\(min(rowCount, rowLimit))").styled(
            "longer", if: rowCount > rowLimit
        )
        .bind { scrollView in
            guard let place = model.selectedOption.flatMap(listing.shown.firstIndex) else { return }
            let hasTextField = model.hasSearchField || model.question.verification != nil
            MainLoop.soon {
                if !hasTextField, model.acceptsInput { rows[place].focus() }
                scrollView.reveal(rows[place])
            }
        }
    }

    private static func row(_ option: ConsentRequest.Option, at index: Int, _ model: ConsentModel) -> Widget {
        let monogram = Monogram(issuer: String(option.title.prefix { $0 != "(" }), name: option.subtitle)
        let content = HBox(spacing: 10) {
            Label(monogram.initials, isDecoration: true).textCentered().centered()
                .styled("fob-monogram", "fob-color-\(monogram.colorIndex)")
            VBox {
                Label(option.title).ellipsized(beforeSiblings: true).styled("heading")
                if !option.subtitle.isEmpty {
                    Label(option.subtitle).ellipsized(beforeSiblings: true).styled("caption", "dim-label")
                }
            }.fillingWidth().aligned(.fill, .center)
        }
        let isSelected = Editable(
            get: { model.selectedOption == index }, set: { model.selectedOption = $0 ? index : nil })
        let activate = {
            if model.selectedOption == index { model.confirm() } else { model.selectedOption = index }
        }
        let row = ToggleButton(option.label, child: content, isOn: isSelected).styled("flat", "fob-option")
            .tooltip(option.label).enabled(if: model.acceptsInput)
            .shortcuts([MenuAction("Choose", shortcut: "Return|KP_Enter", run: activate)], .beforeChildren)
        // Tab then leads from the search field straight to the buttons.
        return model.hasSearchField ? row.unfocusable() : row
    }

    private static func heading(_ text: String) -> Widget {
        Label(text).styled("caption-heading", "dim-label").padded(6, 3)
    }

    private static func note(_ text: String) -> Widget {
        Label(text).textCentered().styled("dim-label").padded(0, 12)
    }
}
