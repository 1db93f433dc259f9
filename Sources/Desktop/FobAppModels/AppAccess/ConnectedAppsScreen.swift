import FobGrants
import FobPrompts
import FobSession
import Observation

@MainActor @Observable package final class ConnectedAppsScreen {
    /// `nil` until they are loaded.
    package private(set) var grants: [Grant]?
    private let shell: VaultController

    package init(shell: VaultController) { self.shell = shell }

    package func load() async { grants = (try? await shell.perform { try $0.unlock().grants() }) ?? grants }

    package func revoke(_ grant: Grant) async {
        let question = DialogRequest(
            .destruction("Revoke"), "Revoke \(grant.label)?",
            "It will get no more codes of \(grant.accountLabel) unless you approve it again.")
        guard await shell.questions.ask(question) != nil,
            await shell.change("Not Revoked", { $0.revoke([grant]) }) != nil
        else { return }
        shell.messages.say("Revoked \(grant.label)")
    }
}
