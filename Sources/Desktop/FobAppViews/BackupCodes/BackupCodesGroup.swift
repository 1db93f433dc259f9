import FobAppModels
import FobGTK
import FobOTP
import FobText
import FobVault

/// How many backup codes an account has, and the actions on them.
@MainActor func backupCodesGroup(
    _ model: BackupCodesModel, title: String = "Backup Codes", _ text: String = "",
    emptyText: String = "The site's one-time codes for when you cannot use Fob"
) -> Widget {
    let count = Derived(model.count)
    let countInNote = Derived(model.codesInNoteCount)
    var hasCodes: Bool { count.value.total > 0 }
    let menu = MenuButton(icon: "view-more-symbolic", "More for Backup Codes") {
        [
            [
                model.isRevealed
                    ? MenuAction("Hide Codes", run: model.conceal) : MenuAction("Show All…", model.reveal)
            ],
            [MenuAction("Add More…", run: model.add), MenuAction("Replace…", run: model.replace)],
            [MenuAction("Remove…", model.remove)],
        ]
    }
    let noteRow = statusRow(
        plural(
            countInNote.value, one: "The note seems to hold 1 backup code",
            other: "The note seems to hold \(countInNote.value) backup codes"),
        "Once they are moved here, seeing them needs the passphrase"
    ) { Button("Move", model.moveOutOfNote).singleLine().accessibleName("Move Codes out of the Note") }

    return VBox(spacing: 12) {
        Group(title, text) {
            statusRow("None stored", emptyText) {
                Button("Add…", run: model.add).singleLine().accessibleName("Add Backup Codes")
            }.unfocusable().visible(if: !hasCodes)
            statusRow(
                count.value.summary, model.shortageWarning ?? "Copying a code strikes it off",
                icon: statusIcon(isFine: !count.value.isLow)
            ) {
                Button("Copy One", model.copyNextCode).singleLine().accessibleName("Copy a Backup Code")
                    .visible(if: count.value.remaining > 0)
                menu.styled("flat")
            }.visible(if: hasCodes)
            Row(child: copiedCode(model)).accessibleName("Just copied: \(model.visibleCopiedCode ?? "")")
                .visible(if: model.visibleCopiedCode != nil)
            Row(hiddenSecretText).visible(if: model.isRevealed && model.hidesSecrets)
            noteRow.unfocusable().visible(if: countInNote.value > 0)
        }
        Switcher(model.visibleCodes) { codes in
            codes.isEmpty ? nil : Group { for code in codes { codeRow(code, model) } }
        }
    }
}

/// The backup codes of an account on a security key.
@MainActor func backupCodesView(_ model: BackupCodesModel) -> Widget {
    Form { backupCodesGroup(model, title: model.ownerLabel) }
}

/// Offers to store the backup codes of the account that was just added.
@MainActor func backupCodeOffer(_ workspace: WorkspaceModel) -> Widget {
    Switcher(workspace.accountAwaitingBackupCodes) { account in
        guard let account else { return nil }
        return infoBar("Did \(account.issuer.nonBlank ?? account.label) give you backup codes?") {
            HBox {
                Button("Store…") { workspace.addBackupCodes(to: .account(account)) }.singleLine().centered()
                    .accessibleName("Store Backup Codes")
                Button(icon: "window-close-symbolic", "No Backup Codes") { workspace.justAddedID = nil }
                    .styled("flat")
            }
        }
    }
}

@MainActor private func copiedCode(_ model: BackupCodesModel) -> Widget {
    VBox(spacing: 2) {
        Label("Just copied").styled("caption", "dim-label")
        Label(model.visibleCopiedCode ?? "").wrapping().unhyphenated().leftToRight().styled("backup-code")
    }.padded(12, 8)
}

@MainActor private func codeRow(_ code: BackupCode, _ model: BackupCodesModel) -> Widget {
    let text = code.text.revealText()
    let button =
        code.isUsed
        ? Button(icon: "edit-undo-symbolic", "Mark as Unused") { await model.markUnused(code) }
        : Button(icon: "edit-copy-symbolic", "Copy and Strike Off") { await model.copy(code) }
    let content = HBox(spacing: 8) {
        Label(text).wrapping().unhyphenated().leftToRight().styled("backup-code").styled(
            "used", if: code.isUsed
        )
        .fillingWidth()
        Label("Used").styled("caption", "dim-label").visible(if: code.isUsed)
        button.styled("flat")
    }
    return Row(child: content.padded(12, 2)).accessibleName(code.isUsed ? "\(text), used" : text)
}
