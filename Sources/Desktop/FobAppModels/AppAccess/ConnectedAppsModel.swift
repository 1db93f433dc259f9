import FobGrants
import FobPrompts
import FobSession
import Observation

/// The apps that the user has allowed to fetch codes.
@MainActor @Observable package final class ConnectedAppsModel {
    /// This is `nil` until the grants are loaded.
    package private(set) var grants: [Grant]?
    private let controller: VaultController

    package init(controller: VaultController) { self.controller = controller }

    package func load() async {
        grants = (try? await controller.perform { try $0.unlock().grants() }) ?? grants
    }

    package func revoke(_ grant: Grant) async {
        let request = DialogRequest(
            .destructiveConfirmation("Revoke"), "Revoke \(grant.label)?",
            "It will get no more codes for \(grant.accountLabel) unless you allow it again.")
        guard await controller.dialogs.confirm(request),
            await controller.updateRecords("Could Not Revoke Access", { $0.revoke([grant]) }) != nil
        else { return }
        controller.toasts.show("Revoked \(grant.label)")
    }
}
