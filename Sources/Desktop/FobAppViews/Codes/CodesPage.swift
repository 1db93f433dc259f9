import FobAppModels
import FobCodeList
import FobGTK

@MainActor func codesPage(_ frame: PageContext) -> Widget {
    Switcher(frame.shell.catalog.accounts.isEmpty && frame.workspace.keys.shown.isEmpty) {
        $0 ? emptyPage(frame) : ListPage(frame).view
    }
}

@MainActor private func emptyPage(_ frame: PageContext) -> Widget {
    let commands = frame.addingCommands
    return VBox {
        frame.header { addButton(frame) }
        Clamp(lostCodeNote(frame.workspace.gate).padded(12, 0))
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
        Label(text).wrapping().wide()
        button()
    }.styled("tip").below(12)
}

@MainActor func lostCodeNote(_ gate: UnlockModel) -> Widget {
    Switcher(gate.hasLostRecoveryCode) { isLost in
        guard isLost else { return nil }
        return note("The window closed on your recovery code. If you lack it, make a new one.") {
            VBox(spacing: 4) {
                Button("New Code…", gate.replaceRecoveryCode).oneLine()
                Button("I Have It", gate.confirmRecoveryCode).oneLine().styled("flat")
            }
        }
    }
}

@MainActor func undoCommand(_ frame: PageContext) -> MenuAction {
    MenuAction("Undo", keys: Shortcuts.undo, if: frame.shell.messages.canUndo, frame.shell.messages.undo)
}
