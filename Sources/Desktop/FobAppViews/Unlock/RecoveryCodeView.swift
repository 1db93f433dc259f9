import FobAppModels
import FobClipboard
import FobGTK

@MainActor func recoveryCodeView(_ unlockModel: UnlockModel) -> Widget {
    VBox {
        HeaderBar(titleLabel("Fob")).styled("flat")
        Switcher(unlockModel.newRecoveryCode) { model in
            guard let model else { return nil }
            return Switcher(model.isCheckingCopy) { isChecking in
                isChecking ? copyCheck(model) : codePage(model, finish: unlockModel.confirmRecoveryCode)
            }
        }.fillingHeight()
    }
}

@MainActor private func codePage(_ model: RecoveryCodeModel, finish: @escaping @MainActor () async -> Void)
    -> Widget
{
    setupPage(
        "Keep Your Recovery Code",
        "It opens your vault if you forget the passphrase. If you lose both, nobody can open the vault. The code is shown only once."
    ) {
        Group {
            Row(child: Switcher(model.visibleCode, codeGroups).minimumSize(height: 64).padded(12, 12))
                .accessibleName(model.visibleCode ?? hiddenSecretText).focusedOnShow()
        }
        HBox(spacing: 8) {
            Button("Copy", model.copy).fillingWidth().visible(if: model.copySafety == .safe)
            Button("Save…", model.save).fillingWidth()
            Button("Print…", model.print).fillingWidth()
        }
        Button("I Wrote It Down…") { model.isCheckingCopy = true }
        VBox(spacing: 4) {
            Label(Clipboard.unprotectedWarning).wrapping().textCentered().styled("caption", "dim-label")
            Button("Copy Anyway", model.copy).styled("flat").centered()
        }.visible(if: model.copySafety == .unsafe)
        Label(model.keptAdvice ?? "To continue, save it, print it or write it down.", isAlert: true)
            .wrapping().textCentered().marginTop(6)
        Button("Continue", finish).styled("pill", "suggested-action").aligned(.center)
            .enabled(if: model.isKept)
    }
}

/// Lays the eight groups out in two lines of four, or in four lines of two where the text is large.
@MainActor private func codeGroups(_ code: String?) -> Widget {
    guard let groups = code?.split(separator: "-") else {
        return Label(hiddenSecretText).wrapping().textCentered().styled("dim-label")
    }
    let pairs = stride(from: 0, to: groups.count, by: 2).map {
        groups.dropFirst($0).prefix(2).joined(separator: "\u{A0}")
    }
    return VBox(spacing: 6) {
        for line in [pairs.prefix(2), pairs.suffix(2)] {
            Label(line.joined(separator: " "), isDecoration: true).leftToRight().wrapping().textCentered()
                .styled("recovery-code")
        }
    }.aligned(.fill, .center)
}

@MainActor private func copyCheck(_ model: RecoveryCodeModel) -> Widget {
    let showCode = MenuAction("Show the Code", shortcut: Shortcuts.back) { model.isCheckingCopy = false }
    return setupPage("Check Your Copy", "Enter the last two groups of the code, from what you wrote down.") {
        Group {
            EntryRow("Last Two Groups", Editable(model, \.typedEnding), onEnter: model.checkCopy)
                .focusedOnShow()
        }
        formError(model.errorMessage)
        Button("Check", run: model.checkCopy).styled("pill", "suggested-action").aligned(.center)
        Button(showCode.title, run: showCode.run).styled("pill", "flat").aligned(.center)
    }.shortcuts([showCode])
}
