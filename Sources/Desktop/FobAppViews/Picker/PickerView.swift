import FobAppModels
import FobGTK
import FobIcons
import FobText
import FobVault
import Observation

/// The sizes are in em, so that the rows fit at any text size, and the window keeps its size during a search.
package let pickerStyleSheet = """

    .picker-field { min-height: 3.6em; padding: 8px 8px 0 8px; }
    .picker-field entry.search { min-height: 2.6em; font-size: 1.15em; }
    .picker-results { min-width: 25em; min-height: 18em; padding: 4px 8px; }
    .picker-results list { background: none; }
    .picker-results row { min-height: 3.6em; padding: 0 10px 0 6px; border-radius: 10px; transition: none; }
    .picker-results row:hover { background: none; }
    .picker-results row.current { background: alpha(@accent_bg_color, 0.18); box-shadow: inset 0 0 0 1px @accent_color; }
    .picker-code { font-size: 1.2em; font-weight: bold; font-feature-settings: "tnum"; }
    .picker-footer { min-height: 1.6em; padding: 6px 14px; border-top: 1px solid alpha(currentColor, 0.15); }
    """

private let visibleRowCount = 5

@MainActor func pickerView(_ model: PickerModel) -> Widget {
    let results = VBox {
        AfterFirstFrame { resultList(model) }
        Switcher(model.emptyText) { $0.isEmpty ? nil : emptyView($0, model) }.fillingHeight()
    }
    return VBox {
        fields(model).styled("picker-field")
        results.styled("picker-results")
        footer(model).styled("picker-footer")
    }
}

/// The search field, or in its place the field for a password.
@MainActor private func fields(_ model: PickerModel) -> Widget {
    let search = SearchField("Search accounts", text: Editable(model, \.query)) {
        model.activate(model.action)
    }
    let isSearching = Derived(model.passwordTitle == nil)
    // The focus never leaves the field, so a screen reader learns of the selection from the field's name.
    let selectedLabel = Derived(model.selection.flatMap(model.row)?.label)
    search.accessibleName(selectedLabel.value.map { "Search accounts: \($0)" } ?? "Search accounts")
        .visible(if: isSearching.value)
        .onShow { search in
            search.focus()
            search.moveCursorToEnd()
        }
    let moves = [
        "Up": -1, "Down": 1, "<Shift>Tab|ISO_Left_Tab": -1, "Tab": 1, "Page_Up": -visibleRowCount,
        "Page_Down": visibleRowCount,
    ]
    search.shortcuts(
        moves.map { keys, offset in
            MenuAction("Select", shortcut: keys, run: { model.moveSelection(by: offset) })
        } + [
            MenuAction(
                "Other Action", shortcut: "<Control>Return|<Control>KP_Enter",
                run: { model.activate(model.action.other) })
        ], .beforeChildren)
    return VBox {
        search.fillingHeight().aligned(.fill, .center)
        Switcher(model.passwordTitle) { title in
            title.map { title in
                Group {
                    EntryRow(
                        title, Editable(model, \.password), isSecret: true, onEnter: model.submitPassword
                    )
                    .focusedOnShow()
                }
            }
        }
    }
}

@MainActor private func emptyView(_ text: String, _ model: PickerModel) -> Widget {
    VBox(spacing: 12) {
        if model.controller.phase == .locked { Icon(Release.applicationID, size: 96) }
        Label(text, isAlert: true).wrapping(width: 1).textCentered().styled("dim-label")
        if model.controller.phase == .locked {
            fingerprintView(FingerprintModel(controller: model.controller, needsFocus: false))
            securityKeyButton(model.unlockModel)
        }
    }.aligned(.fill, .center)
}

@MainActor private func securityKeyButton(_ unlockModel: UnlockModel) -> Widget {
    VBox {
        Button("Unlock with Security Key", unlockModel.unlockWithSecurityKey).styled("pill").centered()
            .visible(if: unlockModel.canUnlockWithSecurityKey)
    }.task(unlockModel.checkForSecurityKey)
}

/// A few rows, which slide over the matches as the selection moves.
@MainActor private func resultList(_ model: PickerModel) -> Widget {
    let selection = Derived(model.selection)
    var lastFirstIndex = 0
    func slide() -> Int {
        let selected = selection.value ?? 0
        lastFirstIndex = min(max(lastFirstIndex, selected - visibleRowCount + 1), selected)
        return lastFirstIndex
    }
    let firstIndex = Derived(slide())
    return List("Accounts") {
        for offset in 0..<visibleRowCount {
            resultRow(at: { firstIndex.value + offset }, of: model).styled(
                "current", if: selection.value == firstIndex.value + offset)
        }
    }
}

@MainActor private func resultRow(at index: @escaping () -> Int, of model: PickerModel) -> Row {
    let row = Derived(model.row(at: index()))
    let content = HBox(spacing: 10) {
        accountIcon(
            monogram: row.value.map { Monogram(issuer: $0.issuer, name: $0.name) },
            row.value.flatMap(model.icon))
        VBox {
            Label(row.value?.title ?? "").ellipsized(beforeSiblings: true).styled("heading")
            Label(row.value?.subtitle ?? "").ellipsized(beforeSiblings: true).styled("caption", "dim-label")
                .visible(if: row.value?.subtitle != "")
        }.fillingWidth().aligned(.fill, .center)
        Label(row.value?.code ?? "").leftToRight().styled("picker-code")
    }
    return Row(child: content).unfocusable().visible(if: row.value != nil).accessibleName(
        row.value?.label ?? ""
    )
    .onActivate {
        model.select(index())
        model.activate(model.action)
    }
}

/// An error, or what the user is waiting for, or else the keys to press.
@MainActor private func footer(_ model: PickerModel) -> Widget {
    func hint() -> String {
        guard model.passwordTitle == nil else { return "Enter to unlock  ·  Esc to cancel" }
        return model.action == .copy
            ? "Enter to copy  ·  Ctrl+Enter to type  ·  Esc to close"
            : "Enter to type  ·  Ctrl+Enter to copy  ·  Esc to close"
    }
    let message = Derived(model.errorMessage.isEmpty ? model.status : model.errorMessage)
    return VBox {
        Label(message.value, isAlert: true).wrapping(width: 1).textCentered().fillingHeight().styled(
            "caption-heading"
        )
        .styled("error", if: !model.errorMessage.isEmpty).visible(if: !message.value.isEmpty)
        Label(hint()).wrapping(width: 1).textCentered().fillingHeight().styled("caption", "dim-label")
            .visible(if: message.value.isEmpty)
    }
}
