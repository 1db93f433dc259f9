import FobAppModels
import FobGTK
import FobPassphrases

@MainActor func passphraseFormView(_ form: PassphraseForm, cancel: @escaping () -> Void) -> Widget {
    func field(_ title: String, _ text: Editable<String>, onEnter: @escaping () -> Void) -> EntryRow {
        EntryRow(title, text, isSecret: true, onEnter: onEnter).concealed(if: form.hidesSecrets)
    }
    let wording = form.purpose.wording
    let confirmation = field("Confirm Passphrase", Editable(form, \.confirmation)) {
        Task { await form.submit() }
    }
    let passphrase = field(
        form.purpose == .create ? "Passphrase" : "New Passphrase", Editable(form, \.passphrase)
    ) { confirmation.focus() }
    let proof = wording.proof.map { field($0, Editable(form, \.proof)) { passphrase.focus() } }
    return setupPage(wording.title, wording.text) {
        if let proof { Group { proof } }
        Group { suggestionRow(form) { confirmation.focus() } }
        Group {
            passphrase
            confirmation
        }
        strengthMeter(form)
        formError(form.errorMessage)
        HBox(spacing: 12) {
            Button("Cancel", run: cancel).styled("pill")
            Button(wording.action, form.submit).styled("pill", "suggested-action")
        }.aligned(.center).marginTop(6)
    }.onShow { _ in (proof ?? passphrase).focus() }
        .shortcuts([MenuAction("Cancel", shortcut: Shortcuts.back, run: cancel)], .within)
}

@MainActor private func suggestionRow(_ form: PassphraseForm, afterUse: @escaping () -> Void) -> Widget {
    var text: String { form.visibleSuggestion ?? hiddenSecretText }
    let content = HBox(spacing: 6) {
        VBox(spacing: 2) {
            Label("Suggestion", isDecoration: true).styled("caption", "dim-label")
            Label(text, isDecoration: true).wrapping().unhyphenated().styled("suggestion")
        }.fillingWidth()
        Button(icon: "view-refresh-symbolic", "Suggest Another", run: form.suggestAnother).styled("flat")
        Button("Use") {
            form.useSuggestion()
            afterUse()
        }.singleLine().aligned(.fill, .center)
    }
    return Row(child: content.padded(12, 8)).accessibleName("Suggestion: \(text)")
}

@MainActor private func strengthMeter(_ form: PassphraseForm) -> Widget {
    let strength = Derived(form.strength)
    var fraction: Double {
        switch strength.value {
        case .weak: 0.2
        case .fair: 0.6
        case .strong: 1
        case nil: 0
        }
    }
    return VBox(spacing: 6) {
        ProgressBar("Strength", fraction).styled("strength").styled("weak", if: strength.value == .weak)
            .styled("fair", if: strength.value == .fair).styled("strong", if: strength.value == .strong)
        Label(strength.value?.verdict ?? "Use the suggestion, or type your own.", isAlert: true).wrapping()
            .styled("error", if: strength.value == .weak).styled("dim-label", if: strength.value == nil)
    }.padded(2, 0)
}

extension PassphraseForm.Purpose {
    fileprivate var wording: (title: String, text: String, proof: String?, action: String) {
        switch self {
        case .create:
            (
                "Choose a Passphrase",
                "It unlocks your vault, on this computer and on any that you sync with. Write it down until you know it by heart.",
                nil, "Create"
            )
        case .change:
            (
                "Change the Passphrase",
                "Your recovery code keeps working. If a computer was stolen, Help lists the other steps.",
                "Current Passphrase", "Change"
            )
        case .recover:
            (
                "Recover Your Vault", "Enter the recovery code that you kept, and choose a new passphrase.",
                "Recovery Code", "Recover"
            )
        }
    }
}
