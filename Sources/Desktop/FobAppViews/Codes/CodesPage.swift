import FobAppModels
import FobCodeList
import FobGTK

@MainActor func codesPage(_ frame: PageContext) -> Widget {
    Switcher(
        frame.controller.accountIndex.accounts.isEmpty && frame.workspace.securityKeys.visibleSections.isEmpty
    ) {
        $0 ? emptyPage(frame) : AccountListPage(frame).view
    }
}

@MainActor private func emptyPage(_ frame: PageContext) -> Widget {
    let commands = frame.addingCommands
    return VBox {
        frame.header { addButton(frame) }
        Clamp(lostCodeNote(frame.workspace.unlockModel).padded(12, 0))
        StatusPage(
            icon: "dialog-password-symbolic", "No Accounts Yet",
            "Scan the QR code that a site shows, or bring your accounts from another app. You can also drop or paste a picture here."
        ) {
            Button("Scan the Screen", run: commands[0][1].run).styled("pill", "suggested-action")
                .focusedOnShow()
            for command in [commands[0][0], commands[1][0], commands[0][4]] {
                Button(command.title, run: command.run).styled("pill")
            }
        }
    }.shortcuts([undoCommand(frame)])
}

@MainActor func addButton(_ frame: PageContext) -> Widget {
    MenuButton(icon: "list-add-symbolic", "Add Account") { frame.addingCommands }
}

@MainActor func note(_ text: String, button: () -> Widget) -> Widget {
    HBox(spacing: 6) {
        Label(text).wrapping().fillingWidth()
        button()
    }.styled("tip").marginTop(12)
}

@MainActor func lostCodeNote(_ gate: UnlockModel) -> Widget {
    Switcher(gate.hasLostRecoveryCode) { isLost in
        guard isLost else { return nil }
        return note("The window closed on your recovery code. If you lack it, make a new one.") {
            VBox(spacing: 4) {
                Button("New Code…", gate.replaceRecoveryCode).singleLine()
                Button("I Have It", gate.confirmRecoveryCode).singleLine().styled("flat")
            }
        }
    }
}

@MainActor func undoCommand(_ frame: PageContext) -> MenuAction {
    MenuAction(
        "Undo", shortcut: Shortcuts.undo, if: frame.controller.toasts.canUndo, frame.controller.toasts.undo)
}
