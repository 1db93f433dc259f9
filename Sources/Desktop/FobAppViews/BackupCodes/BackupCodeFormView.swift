import FobAppModels
import FobGTK

@MainActor func backupCodeFormView(_ form: BackupCodeForm, icons: IconsModel) -> Widget {
    let instructions =
        form.isReplacing
        ? "Paste the site's new list, with any headings and numbers. It replaces the stored codes."
        : "Paste the site's list, with any headings and numbers."
    let field = TextArea("Backup Codes", Editable(form, \.text)).styled("backup-code").minimumSize(height: 96)
    return Form {
        if let live = form.live { liveCodeCard(live, icons: icons) }
        Group(form.live == nil ? form.ownerLabel : "Backup Codes", instructions) {
            secretTextRow("Pasted Text", field.focusedOnShow(), isHidden: form.hidesSecrets && !form.isEmpty)
            Row.button("Or Open the Downloaded File", "", "Open…", form.chooseFile).visible(if: form.isEmpty)
        }
        Group("What Will Be Saved") {
            statusRow(form.summary, icon: statusIcon(isFine: !form.hasError), isAlert: true)
            Row(
                child: Switcher(form.visibleCodes) { codes in
                    WrappingBox {
                        for code in codes {
                            Label(code).wrapping().unhyphenated().leftToRight().styled("tag", "backup-code")
                        }
                    }
                }.padded(12, 12)
            ).accessibleName("Codes").unfocusable().visible(if: !form.visibleCodes.isEmpty)
            Row.toggle(
                "One Code on Each Line", "Takes every line exactly as it is written",
                isOn: Editable(form, \.takesEachLine))
        }.visible(if: !form.isEmpty)
    }
}

/// A text field with a caption. While it is hidden, a placeholder says that its text is still there.
@MainActor func secretTextRow(_ title: String, _ field: Widget, isHidden: @escaping @autoclosure () -> Bool)
    -> Row
{
    Row(
        child: VBox(spacing: 4) {
            Label(title, isDecoration: true).styled("caption", "dim-label")
            Overlay(
                field.transparent(if: isHidden()),
                under: Label(hiddenSecretText).wrapping().styled("dim-label").aligned(.start, .start)
                    .visible(if: isHidden()))
        }.padded(12, 8)
    ).accessibleName(title).unfocusable()
}
