import FobGTK
import FobPrompts
import FobText

/// The content of a consent dialog, and its keyboard handling. Each part follows the model's current question.
@MainActor struct ConsentView {
    let content: Widget

    init(_ model: ConsentModel, in window: Window) {
        let options = ConsentOptionsView(model)
        let secretField = Self.secretField(model)
        let cancelButton = Button(model.question.cancelLabel, run: window.close)
            .styled("suggested-action", if: model.question.style == .warning)
        let confirmButton = Button(
            model.question.confirmLabel,
            run: {
                if model.question.verification != nil, model.secret.isEmpty { secretField.focusWithin() }
                model.confirm()
            }
        ).enabled(if: model.canConfirm).styled("suggested-action", if: model.suggestsApproval)
            .styled("error", if: model.question.style == .warning)
        // The focus rests here and not on the button that approves, which the space bar would press.
        let heading = Self.heading(model).focusable().accessibleName(model.question.title)
            .shortcuts(
                [
                    MenuAction(
                        "Approve", shortcut: "Return|KP_Enter",
                        run: { if model.suggestsApproval { model.confirm() } })
                ], .within)

        content = VBox(spacing: 14) {
            heading
            Switcher(model.question.facts) { $0.isEmpty ? nil : Self.factsView($0) }
            options.content
            Self.verificationView(model, field: secretField)
            HBox(spacing: 10) {
                cancelButton.styled("fob-answer")
                confirmButton.styled("fob-answer")
            }.withEqualWidths().marginTop(4)
            Switcher(model.question.alternatives) { $0.isEmpty ? nil : Self.alternativesView($0, model) }
        }.styled("fob-consent").shortcuts(options.shortcuts, .beforeChildren)

        let focusTarget = Derived(FocusTarget(model))
        content.bind { _ in
            let target: Widget =
                switch focusTarget.value {
                case .secretField: secretField
                case .searchField: options.searchField
                case .heading: heading
                case .cancelButton: cancelButton
                }
            MainLoop.soon { if !target.focus() { target.focusWithin() } }
        }
        window.onKeyPress { isCharacter in
            // Stray keys in the field for a secret cannot approve anything, and the user may type there at once.
            guard model.question.verification == nil else { return }
            let isMeantForAnotherWindow = !model.acceptsInput || (isCharacter && heading.containsFocus)
            if isMeantForAnotherWindow { model.delayInput() }
        }
    }

    private enum FocusTarget {
        case secretField, searchField, heading, cancelButton

        @MainActor init(_ model: ConsentModel) {
            self =
                if model.question.verification != nil {
                    .secretField
                } else if !model.suggestsApproval {
                    .cancelButton
                } else {
                    model.hasSearchField && model.acceptsInput ? .searchField : .heading
                }
        }
    }

    private static func heading(_ model: ConsentModel) -> Widget {
        VBox(spacing: 8) {
            VBox { Icon("dialog-warning-symbolic", size: 36) }.styled("fob-warning-badge").centered()
                .visible(if: model.question.style == .warning)
            Label(model.question.title).wrapping(width: 1).textCentered().styled("title-2")
                .styled("error", if: model.question.style == .warning)
            Label(model.question.text).wrapping(width: 1).textCentered().visible(
                if: !model.question.text.isEmpty)
        }
    }

    private static func factsView(_ facts: [ConsentRequest.Fact]) -> Widget {
        let list = VBox(spacing: 8) {
            for fact in facts {
                VBox {
                    Label(fact.label).styled("caption", "dim-label")
                    Label(fact.value).wrapping(width: 1).unhyphenated().leftToRight().styled("heading")
                }
            }
        }.padded(12, 10)
        // The caller chose the values, and long ones must not push the buttons off the screen.
        let estimatedLineCount = facts.reduce(0) { $0 + 2 + $1.value.count / 34 }
        return estimatedLineCount > 10 ? ScrollView(list).minimumSize(height: 220).framed() : list.framed()
    }

    private static func secretField(_ model: ConsentModel) -> Widget {
        Switcher(model.question.verification?.fieldLabel) { label in
            label.map { label in
                Group {
                    EntryRow(label, Editable(model, \.secret), isSecret: true, onEnter: model.confirm)
                        .focusedOnShow()
                }
            }
        }
    }

    private static func verificationView(_ model: ConsentModel, field: Widget) -> Widget {
        let error = Derived(model.question.verification?.error ?? "")
        let fingerprintStatus = Derived(model.question.verification?.fingerprintStatus ?? "")
        return VBox(spacing: 10) {
            field
            Label(error.value, isAlert: true).wrapping(width: 1).textCentered().styled("error")
                .visible(if: !error.value.isEmpty)
            HBox(spacing: 10) {
                Icon("app.fob.Fob-fingerprint-symbolic", size: 24).styled("accent")
                Label(fingerprintStatus.value, isAlert: true).wrapping(width: 1).fillingWidth()
            }.padded(12, 0).visible(if: !fingerprintStatus.value.isEmpty)
        }.visible(if: model.question.verification != nil)
    }

    private static func alternativesView(_ labels: [String], _ model: ConsentModel) -> Widget {
        VBox {
            for label in labels {
                Button(label, run: { model.choose(alternative: label) }).styled("flat", "fob-alternative")
                    .styled("risky", if: model.question.style == .warning).enabled(if: model.canAnswer)
            }
        }
    }
}
