import FobAppModels
import FobCodeList
import FobGTK

@MainActor func codesPage(_ context: PageContext) -> Widget {
    Switcher(
        context.controller.accountIndex.accounts.isEmpty
            && context.workspace.securityKeys.visibleSections.isEmpty
    ) {
        $0 ? emptyPage(context) : AccountListPage(context).view
    }
}

@MainActor private func emptyPage(_ context: PageContext) -> Widget {
    let actions = context.addActions
    return VBox {
        context.header { addButton(context) }
        Clamp(unconfirmedRecoveryCodeBanner(context.workspace.unlockModel).padded(12, 0))
        StatusPage(
            icon: "dialog-password-symbolic", "No Accounts Yet",
            "Scan the QR code that a site shows, or bring your accounts from another app. You can also drop or paste a picture here."
        ) {
            Button("Scan the Screen", run: actions[0][1].run).styled("pill", "suggested-action")
                .focusedOnShow()
            for action in [actions[0][0], actions[1][0], actions[0][4]] {
                Button(action.title, run: action.run).styled("pill")
            }
        }
    }.shortcuts([undoAction(context)])
}

@MainActor func addButton(_ context: PageContext) -> Widget {
    MenuButton(icon: "list-add-symbolic", "Add Account") { context.addActions }
}

@MainActor func note(_ text: String, button: () -> Widget) -> Widget {
    HBox(spacing: 6) {
        Label(text).wrapping().fillingWidth()
        button()
    }.styled("tip").marginTop(12)
}

@MainActor func unconfirmedRecoveryCodeBanner(_ unlockModel: UnlockModel) -> Widget {
    Switcher(unlockModel.hasUnconfirmedRecoveryCode) { isLost in
        guard isLost else { return nil }
        return note("The window closed on your recovery code. If you lack it, make a new one.") {
            VBox(spacing: 4) {
                Button("New Code…", unlockModel.replaceRecoveryCode).singleLine()
                Button("I Have It", unlockModel.confirmRecoveryCode).singleLine().styled("flat")
            }
        }
    }
}

@MainActor func undoAction(_ context: PageContext) -> MenuAction {
    MenuAction(
        "Undo", shortcut: Shortcuts.undo, if: context.controller.toasts.canUndo,
        context.controller.toasts.undo)
}
