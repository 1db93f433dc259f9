import Observation

/// The whole app: a gate while the vault is shut, and a workspace while it is open.
@MainActor @Observable package final class AppModel {
    /// What a start of the app asks for. It waits for the vault to open.
    package enum Request: Equatable {
        case camera
        /// A link, or a file to import.
        case open(String)
    }

    package let controller: VaultController
    package let unlockModel: UnlockModel
    /// It goes when the vault locks, with all that it was showing.
    package private(set) var workspace: WorkspaceModel?
    /// Whether the user has chosen to go on without a vault.
    package var usesOnlySecurityKeys = false { didSet { update() } }
    private var requests: [Request] = []

    package init(controller: VaultController) {
        (self.controller, unlockModel) = (controller, UnlockModel(controller: controller))
        controller.didChange = { [weak self] in self?.update() }
        controller.refresh()
    }

    package func request(_ more: [Request]) {
        requests += more
        update()
    }

    private func update() {
        guard controller.phase == .open || controller.phase == .new && usesOnlySecurityKeys else {
            return workspace = nil
        }
        if workspace?.hasVault != (controller.phase == .open) { workspace = nil }
        let workspace = workspace ?? WorkspaceModel(controller: controller, unlockModel: unlockModel)
        if self.workspace == nil { self.workspace = workspace }
        workspace.leave = { [weak self] in self?.usesOnlySecurityKeys = false }
        workspace.update()
        guard !requests.isEmpty, workspace.hasVault else { return }
        let requests = requests
        self.requests = []
        Task { await ImportCoordinator(workspace).handle(requests) }
    }
}
