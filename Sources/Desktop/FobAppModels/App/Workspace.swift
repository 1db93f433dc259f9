import Observation

/// The screens of an open vault, or of keys alone.
@MainActor @Observable package final class Workspace {
    /// A screen that lies over the pages until it is done.
    package enum Sheet: Equatable {
        case editor(Editor)
        case camera(CameraScreen)
        case guide(ImportGuide)
        case review(ImportReview)
        case export(ExportScreen)
        case qr(QRScreen)
        case kinds(KindsScreen)
        case preferences(Preferences)
        case renaming(KeyRenaming)

        package static func == (left: Sheet, right: Sheet) -> Bool { left.model === right.model }

        private var model: AnyObject {
            switch self {
            case .editor(let model): model
            case .camera(let model): model
            case .guide(let model): model
            case .review(let model): model
            case .export(let model): model
            case .qr(let model): model
            case .kinds(let model): model
            case .preferences(let model): model
            case .renaming(let model): model
            }
        }
    }

    package let shell: VaultController
    package let gate: UnlockModel
    package let codes: CodesScreen
    package let icons: Icons
    package let keys: KeysScreen
    package let safety: Safety
    /// False for someone who has only a key.
    package let hasVault: Bool
    /// Goes back to the welcome, if there is no vault.
    @ObservationIgnored package internal(set) var leave: () -> Void = {}
    package var sheet: Sheet?
    /// The title of the page that is showing. `nil` is the first.
    package var page: String?

    init(shell: VaultController, gate: UnlockModel) {
        (self.shell, self.gate) = (shell, gate)
        (codes, icons) = (CodesScreen(shell: shell), Icons(shell: shell))
        (keys, hasVault) = (KeysScreen(shell: shell), shell.phase == .open)
        safety = Safety(shell: shell)
    }

    /// Leaves the sheet, if the user is sure.
    package func goBack() async {
        if case .editor(let editor) = sheet, await !editor.discard() { return }
        sheet = nil
    }

    package func showKinds() { sheet = .kinds(KindsScreen(shell: shell)) }

    package func showPreferences() { sheet = .preferences(Preferences(shell: shell, gate: gate)) }

    package func showImport() { sheet = .guide(ImportGuide(self)) }

    package func showExport() { sheet = .export(ExportScreen(self)) }

    func follow() {
        codes.follow()
        icons.follow()
    }
}
