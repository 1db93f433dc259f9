import FobOTP
import FobPassphrases
import FobPrompts
import FobVault
import Observation

/// The form in which the user chooses a passphrase. It suggests one, and rates what they type.
@MainActor @Observable package final class PassphraseForm: Equatable {
    package enum Purpose {
        case create, change, recover
    }

    /// Saves the passphrase. The proof is the current passphrase, or the recovery code.
    typealias Save = @MainActor (Passphrase, _ proof: Secret) async throws -> Void

    package let purpose: Purpose
    /// The current passphrase or the recovery code, as the purpose requires.
    package var proof = "" { didSet { errorMessage = "" } }
    package var passphrase = "" { didSet { errorMessage = "" } }
    package var confirmation = "" { didSet { errorMessage = "" } }
    package private(set) var errorMessage = ""
    private var suggestion = SuggestedPassphrase()
    private let controller: VaultController
    private let save: Save
    @ObservationIgnored private var isSubmitting = false

    init(_ purpose: Purpose, controller: VaultController, save: @escaping Save) {
        self.purpose = purpose
        self.controller = controller
        self.save = save
    }

    nonisolated package static func == (left: PassphraseForm, right: PassphraseForm) -> Bool {
        left === right
    }

    package var hidesSecrets: Bool { !controller.isFocused }

    /// This is `nil` while the window does not have the focus.
    package var visibleSuggestion: String? { hidesSecrets ? nil : suggestion.text }

    /// This is `nil` until something is typed.
    package var strength: PassphraseStrength? {
        guard !passphrase.isEmpty else { return nil }
        return passphrase == suggestion.text ? .strong : PassphraseStrength(of: passphrase)
    }

    package func suggestAnother() {
        if passphrase == suggestion.text { passphrase = "" }
        suggestion = SuggestedPassphrase()
    }

    /// The user still types the confirmation, so that they have typed the passphrase once.
    package func useSuggestion() {
        passphrase = suggestion.text
        confirmation = ""
    }

    package func submit() async {
        guard !isSubmitting else { return }
        isSubmitting = true
        defer { isSubmitting = false }
        errorMessage = problem ?? ""
        guard errorMessage.isEmpty else { return }
        let typed = Secret(passphrase.utf8)
        if strength == .weak, await !controller.dialogs.confirm(Self.weakPassphraseQuestion) { return }
        do {
            try await save(Passphrase(typed), Secret(proof.utf8))
        } catch {
            if !(error is CancellationError) { errorMessage = error.appText }
        }
    }

    private var problem: String? {
        if proof.isEmpty, purpose == .change { return "Enter your current passphrase." }
        if proof.isEmpty, purpose == .recover { return "Enter your recovery code." }
        if passphrase.isEmpty { return "Enter a passphrase." }
        if confirmation.isEmpty { return "Enter the passphrase again to confirm it." }
        return passphrase == confirmation ? nil : "The passphrases do not match. Enter them again."
    }

    private static let weakPassphraseQuestion = DialogRequest(
        .destructiveConfirmation("Use Anyway"), "Use a Weak Passphrase?",
        "Anyone who gets a copy of your vault, from a backup or a sync folder, could guess it and take all your codes and passkeys."
    )
}

extension PassphraseStrength {
    package var verdict: String {
        switch self {
        case .weak: "Weak: easy to guess. Use several random words."
        case .fair: "Fair. Another random word or two would make it strong."
        case .strong: "Strong, unless it is a quotation or you use it elsewhere."
        }
    }
}
