import Observation

/// The root of the app's models: the unlock screens while the vault is locked, and a workspace while it is open.
@MainActor @Observable package final class AppModel {
    /// What the arguments of a launch ask for. A request waits until the vault is unlocked.
    package enum Request: Equatable {
        case camera
        /// A link, or a file to import.
        case open(String)
    }

    package let controller: VaultController
    package let unlockModel: UnlockModel
    /// The workspace is released when the vault locks, so that nothing it showed stays in memory.
    package private(set) var workspace: WorkspaceModel?
    /// Whether the user has chosen to continue without a vault.
    package var usesOnlySecurityKeys = false { didSet { update() } }
    private var pendingRequests: [Request] = []

    package init(controller: VaultController) {
        self.controller = controller
        unlockModel = UnlockModel(controller: controller)
        controller.didChange = { [weak self] in self?.update() }
        controller.refresh()
    }

    package func request(_ requests: [Request]) {
        pendingRequests += requests
        update()
    }

    /// Creates, updates or releases the workspace to match the state of the vault.
    private func update() {
        let isVaultOpen = controller.phase == .open
        let continuesWithoutVault = controller.phase == .new && usesOnlySecurityKeys
        guard isVaultOpen || continuesWithoutVault else {
            workspace = nil
            return
        }
        unlockModel.didUnlock()
        if workspace?.hasVault != isVaultOpen {
            workspace = WorkspaceModel(controller: controller, unlockModel: unlockModel)
        }
        guard let workspace else { return }
        workspace.returnToWelcome = { [weak self] in self?.usesOnlySecurityKeys = false }
        workspace.update()

        guard !pendingRequests.isEmpty, workspace.hasVault else { return }
        let requests = pendingRequests
        pendingRequests = []
        Task { await ImportCoordinator(workspace).handle(requests) }
    }
}
