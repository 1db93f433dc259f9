import Observation

/// The screens of an open vault, or of keys alone.
@MainActor @Observable package final class WorkspaceModel {
    /// A screen that lies over the pages until it is done.
    package enum Sheet: Equatable {
        case editor(EditorModel)
        case camera(CameraModel)
        case guide(ImportGuideModel)
        case review(ImportReviewModel)
        case export(ExportModel)
        case qr(QRCodeModel)
        case kinds(KindsModel)
        case preferences(PreferencesModel)
        case renaming(KeyAccountRenameForm)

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

    package let controller: VaultController
    package let unlockModel: UnlockModel
    package let codes: CodesModel
    package let icons: IconsModel
    package let securityKeys: SecurityKeysModel
    package let safety: SafetyModel
    /// False for someone who has only a key.
    package let hasVault: Bool
    /// Goes back to the welcome, if there is no vault.
    @ObservationIgnored package internal(set) var leave: () -> Void = {}
    package var sheet: Sheet?
    /// The title of the page that is showing. `nil` is the first.
    package var page: String?

    init(controller: VaultController, unlockModel: UnlockModel) {
        (self.controller, self.unlockModel) = (controller, unlockModel)
        (codes, icons) = (CodesModel(controller: controller), IconsModel(controller: controller))
        (securityKeys, hasVault) = (SecurityKeysModel(controller: controller), controller.phase == .open)
        safety = SafetyModel(controller: controller)
    }

    /// Leaves the sheet, if the user is sure.
    package func goBack() async {
        if case .editor(let editor) = sheet, await !editor.discard() { return }
        sheet = nil
    }

    package func showKinds() { sheet = .kinds(KindsModel(controller: controller)) }

    package func showPreferences() {
        sheet = .preferences(PreferencesModel(controller: controller, unlockModel: unlockModel))
    }

    package func showImport() { sheet = .guide(ImportGuideModel(self)) }

    package func showExport() { sheet = .export(ExportModel(self)) }

    func update() {
        codes.update()
        icons.update()
    }
}
