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
    package var usesOnlyKeys = false { didSet { follow() } }
    private var requests: [Request] = []

    package init(shell: VaultController) {
        (self.controller, unlockModel) = (shell, UnlockModel(shell: shell))
        shell.didChange = { [weak self] in self?.follow() }
        shell.refresh()
    }

    package func request(_ more: [Request]) {
        requests += more
        follow()
    }

    private func follow() {
        guard controller.phase == .open || controller.phase == .new && usesOnlyKeys else {
            return workspace = nil
        }
        if workspace?.hasVault != (controller.phase == .open) { workspace = nil }
        let workspace = workspace ?? WorkspaceModel(shell: controller, gate: unlockModel)
        if self.workspace == nil { self.workspace = workspace }
        workspace.leave = { [weak self] in self?.usesOnlyKeys = false }
        workspace.follow()
        guard !requests.isEmpty, workspace.hasVault else { return }
        let requests = requests
        self.requests = []
        Task { await ImportCoordinator(workspace).take(requests) }
    }
}
