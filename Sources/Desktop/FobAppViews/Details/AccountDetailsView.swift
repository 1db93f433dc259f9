import FobAccounts
import FobAppModels
import FobGTK
import FobGrants
import FobOTP
import FobVault

@MainActor func accountDetailsView(_ model: AccountDetailsModel, in workspace: WorkspaceModel) -> Widget {
    let account = Derived(model.account)
    let form = Form {
        VBox(spacing: 12) {
            accountHeading(model.live, icons: workspace.icons)
            Switcher(account.value?.tags ?? []) { tags in
                tags.isEmpty
                    ? nil : WrappingBox { for tag in tags { Label(tag).ellipsized().styled("tag") } }
            }
            Group {
                liveCodeRow(model.live, copy: model.copyCode)
                adjacentCodesRow(model.live)
                linkRow("The Site Rejects My Code", "", model.showRejectedCodeHelp)
            }
        }
        backupCodesGroup(model.backupCodes)
        Switcher(account.value?.sites ?? []) { sitesGroup($0, model) }
        Group("Note") {
            Row(
                child: Label(model.visibleNote ?? hiddenSecretText).wrapping()
                    .styled("dim-label", if: model.visibleNote == nil).padded(12, 12)
            ).accessibleName(model.visibleNote ?? hiddenSecretText)
        }.visible(if: !(account.value?.note.isEmpty ?? true))
        Switcher(model.grants) { connectedAppsGroup($0, model.connectedApps) }
        Group("About") {
            statusRow("Added", model.addedText)
            statusRow("Last Used", model.lastUseText)
            statusRow("Type", account.value?.generator.summary ?? "")
        }
        Switcher(model.usableKeys) { actionsGroup(model, keys: $0) }
    }
    return VBox {
        form.visible(if: account.value != nil)
        StatusPage(icon: "user-trash-symbolic", "Account Removed", "You can restore it on the Trash page.")
            .visible(if: account.value == nil)
        reloader(whenChanged: workspace.controller.contents.version, model.load)
    }.shortcuts([
        MenuAction("Copy Code", shortcut: Shortcuts.copy, model.copyCode),
        MenuAction("Undo", shortcut: Shortcuts.undo, workspace.controller.toasts.undo),
    ])
}

@MainActor private func sitesGroup(_ sites: [Site], _ model: AccountDetailsModel) -> Widget {
    Group("Sites") {
        for site in sites {
            if site.webAddress == nil {
                Row(site.description)
            } else {
                linkRow(site.description, icon: "adw-external-link-symbolic") { await model.open(site) }
            }
        }
        if sites.isEmpty {
            linkRow("Add a Site", "Fob can then warn you about pages that only look like it", model.edit)
        }
    }
}

@MainActor private func connectedAppsGroup(_ grants: [Grant], _ model: ConnectedAppsModel) -> Widget {
    Group("Apps That May Get Its Codes") {
        for grant in grants {
            Row.button(grant.label, grant.usage.summary, "Revoke…") { await model.revoke(grant) }
        }
        if grants.isEmpty { Row("None", "An app must ask you first") }
    }
}

@MainActor private func actionsGroup(_ model: AccountDetailsModel, keys: [SecurityKeySection]) -> Widget {
    Group("Actions") {
        Row.button("QR Code", "Adds the account to another device", "Show…", model.showQRCode)
        for key in keys {
            Row.button("Move to Security Key", key.title, "Move…") { await model.move(to: key) }
        }
        if keys.isEmpty { Row("Move to Security Key", "Plug in a key first") }
        Row("Move to Trash", "You can restore it from there") {
            Button(icon: "user-trash-symbolic", "Move to Trash", model.trash).styled("destructive-action")
        }.unfocusable()
    }
}
