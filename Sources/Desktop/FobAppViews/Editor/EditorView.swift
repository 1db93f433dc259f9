import FobAppModels
import FobGTK
import FobIcons
import FobOTP

@MainActor func editorView(_ editor: EditorModel, icons: IconsModel) -> Widget {
    func field(_ title: String, _ text: WritableKeyPath<AccountDraft, String>, isSecret: Bool = false)
        -> EntryRow
    {
        EntryRow(title, Editable(editor, (\EditorModel.draft).appending(path: text)), isSecret: isSecret) {
            if !editor.asksForSetupKey || !editor.draft.key.isEmpty { Task { await editor.save() } }
        }
    }
    let kinds: [(Generator.Kind, String)] = [
        (.totp, "Time-based"), (.hotp, "Counter-based"), (.steam, "Steam"), (.motp, "mOTP"),
        (.yandex, "Yandex"),
    ]
    return Form {
        preview(editor, icons: icons)
        Group {
            field("Site or Service", \.issuer)
            field("Username", \.name)
            field("Setup Key or Link", \.key, isSecret: true).concealed(if: editor.hidesSecrets).visible(
                if: editor.asksForSetupKey)
            field("PIN", \.pin, isSecret: true).concealed(if: editor.hidesSecrets).visible(
                if: editor.asksForSetupKey && editor.draft.kind.needsPIN)
        }
        if editor.isNew { storageSelectionView(editor.storage) }
        Group("Details") {
            field("Tags", \.tags)
            Row.toggle("Favorite", isOn: Editable(editor, \.draft.isFavorite))
            Row.toggle("Mute Lucky Notifications", isOn: Editable(editor, \.draft.isMuted)).visible(
                if: !editor.isNew)
            Row(
                child: VBox(spacing: 4) {
                    Label("Note").styled("caption", "dim-label")
                    TextArea("Note", Editable(editor, \.draft.note)).minimumSize(height: 48).transparent(
                        if: editor.hidesSecrets)
                }.padded(12, 8)
            ).accessibleName("Note").unfocusable()
        }.visible(if: editor.storage.isInVault)
        Group("Icon") {
            field("Website", \.site)
            Row.button("Use an Image", "", "Choose…", editor.chooseIcon)
            Row.button("Use the Website's Icon", "", "Download…", editor.fetchIcon)
            Row.button("Current Icon", "", "Remove") { editor.draft.icon = nil }.visible(
                if: editor.draft.icon != nil)
        }.visible(if: editor.storage.isInVault)
        Group("Advanced", "Change these only if the website tells you to.") {
            Row.choice("Type", kinds, Editable(editor, \.draft.kind)).visible(if: editor.asksForSetupKey)
            Row.choice(
                "Algorithm", [Algorithm.sha1, .sha256, .sha512].map { ($0, $0.rawValue) },
                Editable(editor, \.draft.algorithm)
            )
            .visible(if: editor.draft.kind.isStandard)
            field("Digits", \.digits).visible(if: editor.draft.kind.isStandard)
            field("Period in Seconds", \.period).visible(if: editor.draft.kind == .totp)
            field("Counter", \.counter).visible(if: editor.draft.kind == .hotp)
        }.visible(if: editor.asksForSetupKey || editor.draft.kind.isStandard)
    }
}

@MainActor private func preview(_ editor: EditorModel, icons: IconsModel) -> Widget {
    let preview = Derived(editor.preview)
    return HBox(spacing: 12) {
        accountIcon(
            monogram: Monogram(issuer: editor.draft.issuer, name: editor.draft.name),
            editor.draft.icon.flatMap(icons.bitmap))
        VBox {
            Label(preview.value.code ?? "••• •••").leftToRight().styled("code")
            Label(preview.value.remark).wrapping().styled("caption").styled(
                "error", if: preview.value.isError
            )
            .styled("dim-label", if: !preview.value.isError)
        }.fillingWidth()
    }.styled("card", "code-card")
}
