import FobGrants
import FobPrompts
import FobSession
import Observation

@MainActor @Observable package final class ConnectedAppsModel {
    /// `nil` until they are loaded.
    package private(set) var grants: [Grant]?
    private let controller: VaultController

    package init(controller: VaultController) { self.controller = controller }

    package func load() async {
        grants = (try? await controller.perform { try $0.unlock().grants() }) ?? grants
    }

    package func revoke(_ grant: Grant) async {
        let request = DialogRequest(
            .destructiveConfirmation("Revoke"), "Revoke \(grant.label)?",
            "It will get no more codes of \(grant.accountLabel) unless you approve it again.")
        guard await controller.dialogs.ask(request) != nil,
            await controller.updateRecords("Not Revoked", { $0.revoke([grant]) }) != nil
        else { return }
        controller.toasts.show("Revoked \(grant.label)")
    }
}
