import FobAppModels
import FobGTK
import FobKeyAccounts
import FobLinux
import FobMaintenance
import FobVault

/// The causes of a rejected code, with the most common first.
@MainActor func rejectedCodeView(_ model: RejectedCodeModel, in workspace: WorkspaceModel) -> Widget {
    Form {
        if let live = model.live { liveCodeCard(live, icons: workspace.icons) }
        if let account = model.keyAccount { Group { Row(account.label, "Stored \(account.location)") } }
        if model.isTimeBased {
            Group("Is the Clock Right?", "A code is wrong if the clock is off by more than half a minute.") {
                statusRow(
                    model.clock.message.appText, model.timeText,
                    icon: statusIcon(isFine: model.clock.status == .ok))
            }
        } else {
            Group("Is the Counter Behind?") {
                Row(
                    "Try the next few codes",
                    "Each code works once. If another device has used codes of this account, Fob is behind the site."
                )
            }
        }
        if model.live != nil { Switcher(model.lookAlikes) { lookAlikesGroup($0, in: workspace) } }
        if model.canCompare { comparisonGroup(model) }
        backupCodesGroup(
            model.backupCodes, title: "Sign In with a Backup Code",
            "Once you are in, set up two-factor authentication again, and add the new account to Fob.",
            emptyText: "Look for codes that you saved elsewhere, or ask the site to recover your account"
        ).visible(if: workspace.hasVault)
    }
}

@MainActor private func lookAlikesGroup(_ accounts: [Account], in workspace: WorkspaceModel) -> Widget {
    Group(
        "Is It the Right Account?",
        accounts.isEmpty
            ? ""
            : "These are for the same site, so check the username. If you set it up twice, only the newer one works."
    ) {
        if accounts.isEmpty {
            statusRow("No other account has this site's name.", icon: statusIcon(isFine: true))
        }
        for account in accounts.prefix(20) {
            if account.trashedAt == nil {
                linkRow(account.label, "Added \(TimeFormat.date(account.addedAt))") {
                    workspace.showDetails(of: account)
                }
            } else {
                linkRow(account.label, "In the trash") { workspace.show(PageID.trash) }
            }
        }
    }
}

@MainActor private func comparisonGroup(_ model: RejectedCodeModel) -> Widget {
    let purpose =
        model.isTimeBased
        ? "If your phone has this account too, type the code that it shows now. Fob compares the clocks and the settings."
        : "Type the latest code from the other device, or the last one that the site accepted. Fob continues from there."
    return VBox(spacing: 12) {
        Group("Compare with Another Device", purpose) {
            EntryRow("Code from the Other Device", Editable(model, \.otherCode)) {
                Task { await model.check() }
            }
            statusRow(
                model.finding?.text ?? "", icon: statusIcon(isFine: model.finding?.needsAction == false),
                isAlert: true
            ).visible(if: model.finding != nil)
        }
        Button("Compare", model.check).aligned(.end).enabled(
            if: !model.otherCode.isEmpty && !model.isChecking
        )
        .visible(if: !model.canCorrectParameters)
        Button("Use Those Settings", model.correctParameters).styled("suggested-action").aligned(.end)
            .visible(if: model.canCorrectParameters)
    }
}
