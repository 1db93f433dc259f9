import FobAppModels
import FobClipboard
import FobGTK
import FobText

@MainActor func gateView(_ root: AppModel, phase: VaultController.Phase, in window: Window) -> Widget {
    let (gate, backups) = (root.unlockModel, BackupsModel(shell: root.controller))
    let content: Widget =
        switch phase {
        case .starting, .open, .ended: VBox {}
        case .new: Switcher(gate.isCreating) { $0 ? creationView(gate) : welcomeView(root, backups: backups) }
        case .locked: lockView(gate)
        case .unreadable(let cause):
            StatusPage(icon: "dialog-error-symbolic", "The Vault Cannot Be Read", cause) {
                Button("Restore the Newest Backup", backups.restoreNewest).styled("pill", "suggested-action")
                    .focusedOnShow()
                Button("Restore a Saved Copy…", backups.restoreFile).styled("pill")
            }
        }
    return VBox {
        HeaderBar(titleLabel("Fob")) {
            Button(icon: "go-previous-symbolic", "Back") { gate.isCreating = false }.visible(
                if: gate.isCreating)
            Spinner("Working", isSpinning: root.controller.isWorking)
        } end: {
            MenuButton(icon: "open-menu-symbolic", "Main Menu") { [window.commands] }.primary()
        }.styled("flat")
        content.fillingHeight()
    }
}

@MainActor private func welcomeView(_ root: AppModel, backups: BackupsModel) -> Widget {
    let gate = root.unlockModel
    return StatusPage(
        icon: Release.applicationID, "Welcome to Fob",
        "Your one-time codes, in one encrypted file that you own. No account, no server."
    ) {
        Button("Create a Vault") { gate.isCreating = true }.styled("pill", "suggested-action").focusedOnShow()
        Button("Join a Synced Vault…", gate.join).styled("pill")
        Button("Restore a Saved Copy…", backups.restoreFile).styled("pill", "flat")
        Button("Use the Recovery Code…", gate.recoverFromFolder).styled("pill", "flat")
        Button("Use Only a Security Key") { root.usesOnlyKeys = true }.styled("pill", "flat")
    }
}

@MainActor private func creationView(_ gate: UnlockModel) -> Widget {
    let again = EntryRow("Confirm Passphrase", Editable(gate, \.repeated), isSecret: true) {
        Task { await gate.create() }
    }
    let first = EntryRow("Passphrase", Editable(gate, \.passphrase), isSecret: true) { again.focus() }
    return StatusPage(
        icon: "", "Choose a Passphrase", "It locks the vault, on every computer that you sync it to."
    ) {
        Group {
            first.concealed(if: gate.hidesSecrets).focusedOnShow()
            again.concealed(if: gate.hidesSecrets)
        }
        Label(gate.advice).wrapping().textCentered().styled("dim-label").visible(if: !gate.advice.isEmpty)
        problem(gate)
        Button("Create", gate.create).styled("pill", "suggested-action")
    }.shortcuts([MenuAction("Back", shortcut: Shortcuts.back) { gate.isCreating = false }])
}

@MainActor private func lockView(_ gate: UnlockModel) -> Widget {
    StatusPage(icon: Release.applicationID, "Fob Is Locked", "") {
        Group {
            EntryRow("Passphrase", Editable(gate, \.passphrase), isSecret: true) {
                Task { await gate.unlock() }
            }
            .concealed(if: gate.hidesSecrets).focusedOnShow()
        }
        problem(gate)
        Button("Unlock", gate.unlock).styled("pill", "suggested-action")
        Button("Use a Security Key…", gate.unlockWithKey).styled("pill", "flat").visible(if: gate.hasKeySlot)
        Button("Use the Recovery Code…", gate.recover).styled("pill", "flat")
    }.task(gate.lookForKeySlot)
}

@MainActor private func problem(_ gate: UnlockModel) -> Widget {
    Label(gate.problem, isAlert: true).wrapping().textCentered().styled("error").visible(
        if: !gate.problem.isEmpty)
}

@MainActor func recoveryView(_ gate: UnlockModel) -> Widget {
    VBox {
        HeaderBar(titleLabel("Fob")).styled("flat")
        StatusPage(
            icon: "", "Your Recovery Code",
            "It opens the vault if you forget the passphrase; without either, nobody can. Write it down, and keep it away from this computer. It is shown only once."
        ) {
            let text = Derived(gate.shownRecoveryCode ?? "Hidden while the window is not in front")
            let label = Label(text.value).leftToRight().wrapping().textCentered().styled(
                "secret", if: gate.shownRecoveryCode != nil)
            Group {
                Row(child: label.minimumSize(height: 60).padded(12, 12)).accessibleName(text.value)
                    .focusedOnShow()
            }
            HBox(spacing: 12) {
                Button("Copy", gate.copyRecoveryCode).visible(if: gate.isCopyingSafe == true)
                Button("Save…", gate.saveRecoveryCode)
                Button("Print…", gate.printRecoveryCode)
            }.centered()
            VBox(spacing: 12) {
                Label(Clipboard.unprotectedWarning).wrapping().textCentered().styled("dim-label")
                Button("Copy Anyway", gate.copyRecoveryCode).styled("flat").centered()
            }.visible(if: gate.isCopyingSafe == false)
            Button("I Have Written It Down", gate.confirmRecoveryCode).styled("pill", "suggested-action")
        }
    }
}
