import FobGrants
import FobPrompts
import FobSession
import Observation

@MainActor @Observable package final class ConnectedAppsModel {
    /// `nil` until they are loaded.
    package private(set) var grants: [Grant]?
    private let shell: VaultController

    package init(controller shell: VaultController) { self.shell = shell }

    package func load() async { grants = (try? await shell.perform { try $0.unlock().grants() }) ?? grants }

    package func revoke(_ grant: Grant) async {
        let question = DialogRequest(
            .destructiveConfirmation("Revoke"), "Revoke \(grant.label)?",
            "It will get no more codes of \(grant.accountLabel) unless you approve it again.")
        guard await shell.dialogs.ask(question) != nil,
            await shell.updateRecords("Not Revoked", { $0.revoke([grant]) }) != nil
        else { return }
        shell.toasts.show("Revoked \(grant.label)")
    }
}
