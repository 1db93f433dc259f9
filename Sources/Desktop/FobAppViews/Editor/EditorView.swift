import FobAppModels
import FobGTK
import FobIcons
import FobOTP
import FobVault

@MainActor func editorView(_ editor: EditorModel, in workspace: WorkspaceModel) -> Widget {
    Form {
        Group { previewRow(editor, icons: workspace.icons) }
        Group {
            editor.field("Site or Service", \.issuer).with { field in
                if editor.asksForSetupKey || !editor.isNew { _ = field.focusedOnShow() }
            }
            editor.field("Username", \.name)
            editor.field("Setup Key or Link", \.key, isSecret: true).concealed(if: editor.hidesSecrets)
                .visible(if: editor.asksForSetupKey)
            editor.field("PIN", \.pin, isSecret: true).concealed(if: editor.hidesSecrets)
                .visible(if: editor.asksForSetupKey && editor.draft.kind.needsPIN)
        }
        if editor.isNew { storageSelectionView(editor.storage) }
        VBox(spacing: 24) {
            Switcher(editor.justAdded) { $0.map { backupCodesOffer(for: $0, in: workspace) } }
            sitesGroup(editor)
            VBox(spacing: 6) {
                Label("Tags").styled("heading")
                tagInputView(
                    "Add a Tag", editor, \.draft.tags, controller: workspace.controller,
                    onEnter: editor.saveOnEnter)
            }
            Group {
                secretTextRow(
                    "Note", TextArea("Note", Editable(editor, \.draft.note)).minimumSize(height: 48),
                    isHidden: editor.hidesSecrets && !editor.draft.note.isEmpty)
                Row.toggle("Favorite", isOn: Editable(editor, \.draft.isFavorite))
                Row.toggle("Mute Lucky Notifications", isOn: Editable(editor, \.draft.isMuted))
                    .visible(if: !editor.isNew)
            }
            Group("Icon") {
                Row.button("Use an Image", "", "Choose…", editor.chooseIcon)
                Row.button("Use the Website's Icon", "", "Download…", editor.fetchIcon)
                Row.button("Current Icon", "", "Remove") { editor.draft.icon = nil }
                    .visible(if: editor.draft.icon != nil)
            }
        }.visible(if: editor.storage.isInVault)
        advancedGroup(editor).visible(if: editor.asksForSetupKey || editor.draft.kind.isStandard)
    }
}

@MainActor private func previewRow(_ editor: EditorModel, icons: IconsModel) -> Widget {
    let preview = Derived(editor.preview)
    let content = HBox(spacing: 12) {
        accountIcon(
            monogram: Monogram(issuer: editor.draft.issuer, name: editor.draft.name),
            editor.draft.icon.map(icons.bitmap)
                ?? icons.bitmap(of: Brand(issuer: editor.draft.issuer, hosts: editor.draft.sites.map(\.host)))
        )
        VBox {
            Label(preview.value.code ?? "••• •••").leftToRight().styled("code")
            Label(preview.value.remark).wrapping().styled("caption").styled(
                "error", if: preview.value.isError
            )
            .styled("dim-label", if: !preview.value.isError)
        }.fillingWidth()
        Button(icon: "edit-copy-symbolic", "Copy Code", editor.copyCode).styled("flat")
            .visible(if: preview.value.code != nil)
    }
    return Row(child: content.padded(12, 10)).accessibleName("Code").unfocusable()
        .onActivate { Task { await editor.copyCode() } }
}

@MainActor private func backupCodesOffer(for account: Account, in workspace: WorkspaceModel) -> Widget {
    let count = account.backupCodeCount
    return Group {
        Row.button(
            "Backup Codes",
            count.total > 0 ? count.summary : "The site may show them after it accepts the code",
            "Add…"
        ) { workspace.addBackupCodes(to: .account(account)) }
    }
}

@MainActor private func sitesGroup(_ editor: EditorModel) -> Widget {
    let field = EntryRow("Add a Site, Such as example.com", Editable(editor, \.draft.typedSite)) {
        if editor.draft.typedSite.isEmpty { editor.saveOnEnter() } else { editor.addTypedSite() }
    }
    return VBox(spacing: 6) {
        Label("Sites").styled("heading")
        Switcher(editor.draft.sites) { sites in
            guard !sites.isEmpty else { return nil }
            return Group {
                for site in sites {
                    Row(site.description) {
                        Button(icon: "list-remove-symbolic", "Remove Site \(site)") {
                            field.focus()
                            editor.draft.sites.removeAll { $0 == site }
                        }.styled("flat")
                    }.unfocusable()
                }
            }
        }
        Group { field }
        Label(editor.siteError ?? "", isAlert: true).wrapping().styled("error").visible(
            if: editor.siteError != nil)
    }
}

@MainActor private func advancedGroup(_ editor: EditorModel) -> Widget {
    let kinds: [(Generator.Kind, String)] = [
        (.totp, "Time-based"), (.hotp, "Counter-based"), (.steam, "Steam"), (.motp, "mOTP"),
        (.yandex, "Yandex"),
    ]
    let algorithms = [Algorithm.sha1, .sha256, .sha512].map { ($0, $0.rawValue) }
    let disclosure = Disclosure()
    return Group {
        disclosure.row("Advanced", "Change these only if the website tells you to")
        Row.choice("Type", kinds, Editable(editor, \.draft.kind))
            .visible(if: disclosure.isOpen && editor.asksForSetupKey)
        Row.choice("Algorithm", algorithms, Editable(editor, \.draft.algorithm))
            .visible(if: disclosure.isOpen && editor.draft.kind.isStandard)
        editor.field("Digits", \.digits).visible(if: disclosure.isOpen && editor.draft.kind.isStandard)
        editor.field("Period in Seconds", \.period).visible(
            if: disclosure.isOpen && editor.draft.kind == .totp)
        editor.field("Counter", \.counter).visible(if: disclosure.isOpen && editor.draft.kind == .hotp)
    }
}

extension EditorModel {
    fileprivate func field(
        _ title: String, _ text: WritableKeyPath<AccountDraft, String>, isSecret: Bool = false
    )
        -> EntryRow
    {
        EntryRow(
            title, Editable(self, (\EditorModel.draft).appending(path: text)), isSecret: isSecret,
            onEnter: saveOnEnter)
    }

    fileprivate func saveOnEnter() {
        if !asksForSetupKey || !draft.key.isEmpty { Task { await save() } }
    }
}
