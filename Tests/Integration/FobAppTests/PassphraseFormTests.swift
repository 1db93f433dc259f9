import FobAppModels
import FobLinux
import FobOTP
import FobPassphrases
import FobPrompts
import FobTestSupport
import FobVault
import Testing

let strongPassphrase = "abacus zombie quilt ferret oxidant mural"

extension TestApp {
    /// The form that is shown while no vault is open.
    var passphraseForm: PassphraseForm {
        get throws {
            let form: PassphraseForm? = if case .passphrase(let form) = unlockModel.step { form } else { nil }
            return try #require(form)
        }
    }

    fileprivate static func creatingVault() async throws -> TestApp {
        let app = try await TestApp()
        try app.fixture.store.folder.removeTree()
        await app.controller.refresh().value
        app.unlockModel.beginCreating()
        return app
    }

    fileprivate func opens(with passphrase: String) async throws -> Bool {
        await controller.lock().value
        try await unlock(passphrase)
        return controller.phase == .open
    }
}

extension PassphraseForm {
    func submit(proof: String = "", passphrase: String = strongPassphrase) async {
        self.proof = proof
        self.passphrase = passphrase
        confirmation = passphrase
        await submit()
    }
}

@MainActor struct PassphraseFormTests {
    @Test(arguments: [
        "password", "Password123!", "qwertyuiopasdfghjkl", "1qaz2wsx3edc4rfv", "abcabcabcabcabcabcabc",
        "password password password password", "to be or not to be", "i-love-you-so-much", "пароль123456",
        "яяяяяяяяяяяяяяяяяяяя", "            ", "Correct Horse Battery Staple",
        String(repeating: "a", count: 5000),
    ])
    func guessablePassphrasesAreWeak(passphrase: String) {
        #expect(PassphraseStrength(of: passphrase) == .weak)
    }

    @Test func randomnessRaisesTheRating() {
        #expect(PassphraseStrength(of: "abacus zombie quilt ferret") == .fair)
        #expect(PassphraseStrength(of: strongPassphrase) == .strong)
        #expect(PassphraseStrength(of: "xK9#mP2$vLq8Zr!t") == .strong)
    }

    @Test func aSuggestionIsSixOfTheListsWords() {
        let words = SuggestedPassphrase().text.split(separator: " ").map(String.init)
        #expect(words.count == 6)
        #expect(Set(WordList.words).isSuperset(of: words))
        #expect(Set(WordList.words).count == 7776)
        #expect(SuggestedPassphrase() != SuggestedPassphrase())
    }

    @Test func theSuggestionMustBeTypedOnceAndThenOpensTheVault() async throws {
        let app = try await TestApp.creatingVault()
        let form = try app.passphraseForm
        let suggestion = try #require(form.visibleSuggestion)
        form.useSuggestion()
        #expect(form.strength == .strong)
        await form.submit()
        #expect(form.errorMessage == "Enter the passphrase again to confirm it.")

        form.confirmation = suggestion
        await form.submit()
        #expect(app.unlockModel.hasRecoveryCode)
        #expect(app.unlockModel.step == .start)
        #expect(try await app.opens(with: suggestion))
    }

    @Test func theSuggestionIsHiddenWhileTheWindowIsNotFocused() async throws {
        let app = try await TestApp.creatingVault()
        app.controller.isFocused = false
        #expect(try app.passphraseForm.visibleSuggestion == nil)
    }

    @Test func aWeakPassphraseNeedsAConfirmation() async throws {
        let app = try await TestApp.creatingVault()
        let form = try app.passphraseForm
        let asked = try await app.answering(nil) { await form.submit(passphrase: "password") }
        #expect(asked.map(\.kind) == [.destructiveConfirmation("Use Anyway")])
        #expect(app.controller.phase == .new)

        try await app.answering("") { await form.submit() }
        #expect(app.controller.phase == .open)
    }

    @Test func changingThePassphraseNeedsTheCurrentOne() async throws {
        let app = try await TestApp()
        let preferences = app.makePreferences()
        preferences.beginChangingPassphrase()
        let form = try #require(preferences.passphraseForm)
        await form.submit(proof: "not this one")
        #expect(form.errorMessage == "The current passphrase is wrong. Try again.")

        await form.submit(proof: TestVault.passphrase)
        #expect(preferences.passphraseForm == nil)
        #expect(try await !app.opens(with: TestVault.passphrase))
        #expect(try await app.opens(with: strongPassphrase))
    }
}
