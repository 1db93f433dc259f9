import FobAppModels
import FobGTK

/// The group of Preferences for the PIN and the fingerprint.
@MainActor func quickUnlockGroup(_ model: QuickUnlockModel) -> Widget {
    let usesFingerprint = Editable(
        get: { model.usesFingerprint }, set: { isOn in Task { await model.setUsesFingerprint(isOn) } })
    let reopenSeconds = Editable(
        get: { model.reopenSeconds }, set: { seconds in Task { await model.setReopenTime(seconds) } })
    return VBox {
        reloader(whenChanged: model.version, model.load)
        Switcher(model.reopenTimes) { times in
            Group(
                "PIN and Fingerprint",
                "Either confirms a passkey sign-in on this computer. After five misses or a restart, Fob needs the passphrase."
            ) {
                pinRow(model)
                Row.toggle("Fingerprint", "Any finger that is enrolled for your login", isOn: usesFingerprint)
                Row.choice(
                    "Reopen After Automatic Lock For",
                    times.map { ($0, QuickUnlockModel.title(ofReopenTime: $0)) }, reopenSeconds
                ).enabled(if: model.isOn)
            }
        }
    }
}

@MainActor private func pinRow(_ model: QuickUnlockModel) -> Row {
    Row("PIN") {
        HBox(spacing: 8) {
            Button(icon: "user-trash-symbolic", "Remove PIN", model.removePIN).styled("flat")
                .visible(if: model.hasPIN)
            Button("Change…", model.setPIN).singleLine().accessibleName("PIN: Change…").visible(
                if: model.hasPIN)
            Button("Set…", model.setPIN).singleLine().accessibleName("PIN: Set…").visible(if: !model.hasPIN)
        }
    }.unfocusable()
}
