import FobPasskeys
import Foundation
import Testing

/// The code blocks of docs/passkeys.md and FobPasskeys's article, word for word.
///
/// This file does not import FobWebAuthn, and so shows that FobPasskeys re-exports it.
struct PasskeyExamples {
    static func signIn(optionsJSON: String, myWindow: MyWindow) async throws -> String {
        let client = PasskeyClient { prompt in await myWindow.show(prompt) }
        let credential = try await client.get(optionsJSON, origin: "https://example.com")
        return credential
    }

    static func signIn(challengeFromServer: Data, siteURL: URL, myWindow: MyWindow) async throws -> Data {
        let client = WebAuthnClient(authenticator: VaultAuthenticator { await myWindow.show($0) })
        let options = PublicKeyCredentialRequestOptions(challenge: challengeFromServer)
        let credential = try await client.get(options, origin: siteURL)
        return credential.id
    }

    /// Its user always types "1234", or chooses the last button.
    struct MyWindow {
        func show(_ prompt: PasskeyClient.Prompt) async -> PasskeyClient.Answer? {
            if prompt.wantsSecret {
                return await askForSecret(prompt.title, prompt.text).map { .secret($0) }
            }
            return await showButtons(prompt.title, prompt.text, prompt.choices).map { .choice($0) }
        }

        private func askForSecret(_ title: String, _ text: String) async -> String? { "1234" }

        private func showButtons(_ title: String, _ text: String, _ labels: [String]) async -> Int? {
            labels.indices.last
        }
    }

    @Test func aTestCanBuildPromptsAndCompareAnswers() async {
        #expect(
            await MyWindow().show(PasskeyClient.Prompt(title: "PIN", wantsSecret: true)) == .secret("1234"))
        #expect(
            await MyWindow().show(PasskeyClient.Prompt(title: "Who?", choices: ["a", "b"])) == .choice(1))
    }

    @Test func aProgramForTheFirstReleaseStillCompilesAndRuns() async {
        let signIn = PasskeyClient { _ in nil }.get
        do {
            _ = try await signIn("not JSON", "https://example.com")
            Issue.record("Malformed options were accepted.")
        } catch {
            let error: FobPasskeys.WebAuthnError = error
            #expect(error.name == "TypeError")
            #expect(error.description == "TypeError: \(error.message)")
        }
    }
}
