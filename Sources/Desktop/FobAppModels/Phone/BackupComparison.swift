import FobLinux
import FobMirror
import FobSession
import FobText
import FobVault
import Observation

/// What a phone lacks, going by its backups in a watched folder. Opening those is slow, so the user asks for it.
@MainActor @Observable package final class BackupComparison {
    /// This is `nil` until the user has compared.
    private var missing: [Account]?
    private let folder: Path
    private weak var workspace: WorkspaceModel?

    package init(of folder: Path, in workspace: WorkspaceModel) {
        self.folder = folder
        self.workspace = workspace
    }

    package var summary: String {
        guard let missing else { return "What you add in Fob gets there only when you export it." }
        return missing.isEmpty
            ? "Nothing. Its backup has all of your accounts."
            : missing.map(\.label).formattedAsList(atMost: 5)
    }

    package var canExport: Bool { missing?.isEmpty == false }

    package func compare() async {
        missing = await workspace?.controller.attempt("Could Not Compare") { [folder] in
            try $0.unlock().accountsMissing(fromBackupsIn: folder)
        }
    }

    /// Offers to export only the missing accounts, so that the phone gets no duplicates.
    package func export() {
        workspace?.showExport(of: missing?.map(\.id) ?? [])
        missing = nil
    }
}
