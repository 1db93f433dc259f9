import FobAppModels
import FobGTK
import FobIcons
import FobPasskeys

@MainActor func keyPasskeysView(_ model: KeyPasskeysModel) -> Widget {
    Switcher(model.contents) { contents in
        guard !contents.passkeys.isEmpty else {
            return StatusPage(icon: PageID.securityKeys.icon, "No Passkeys on This Key", contents.summary)
        }
        return Form {
            Group("", contents.summary) {
                for passkey in contents.passkeys { keyPasskeyRow(passkey, of: model) }
            }
        }
    }
}

@MainActor private func keyPasskeyRow(_ passkey: KeyPasskey, of model: KeyPasskeysModel) -> Row {
    let unlocksVault = model.unlocksVault(passkey)
    let content = HBox(spacing: 12) {
        accountIcon(monogram: Monogram(rpID: passkey.rpID, name: passkey.name), nil)
        VBox {
            Label(passkey.rpID).ellipsizedAtStart().styled("heading")
            Label(unlocksVault ? "Unlocks your vault" : passkey.name).ellipsized()
        }.fillingWidth().aligned(.fill, .center)
        if !unlocksVault {
            Button(icon: "user-trash-symbolic", "Delete \(passkey.label)") { await model.delete(passkey) }
                .styled("flat").aligned(.fill, .center)
        }
    }
    return Row(child: content.padded(start: 12, end: 6, 8))
        .accessibleName(unlocksVault ? "\(passkey.label), unlocks your vault" : passkey.label)
}
