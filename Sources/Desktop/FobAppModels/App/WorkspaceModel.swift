import FobCodeList
import FobVault
import Observation

/// The screens that are available while the vault is open, or while only security keys are used.
@MainActor @Observable package final class WorkspaceModel {
    /// A screen that covers the pages until the user finishes or leaves it.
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
    /// This is false when the user has only security keys.
    package let hasVault: Bool
    /// Leaves a workspace that has no vault, for the welcome screen.
    @ObservationIgnored package internal(set) var returnToWelcome: () -> Void = {}
    package var sheet: Sheet?
    package var page: PageID

    init(controller: VaultController, unlockModel: UnlockModel) {
        self.controller = controller
        self.unlockModel = unlockModel
        codes = CodesModel(controller: controller)
        icons = IconsModel(controller: controller)
        securityKeys = SecurityKeysModel(controller: controller)
        safety = SafetyModel(controller: controller)
        hasVault = controller.phase == .open
        page = hasVault ? .codes : .securityKeys
    }

    /// The pages that the sidebar lists.
    package var pages: [PageID] { hasVault ? PageID.allCases : [.securityKeys] }

    /// Closes the sheet. If that would discard something, it asks first.
    package func goBack() async {
        if case .editor(let editor) = sheet, await !editor.confirmClosing() { return }
        sheet = nil
    }

    package func showKinds() { sheet = .kinds(KindsModel(controller: controller)) }

    package func showPreferences() {
        sheet = .preferences(PreferencesModel(controller: controller, unlockModel: unlockModel))
    }

    package func showImport() { sheet = .guide(ImportGuideModel(self)) }

    package func showExport() { sheet = .export(ExportModel(self)) }

    /// Closes the sheet and returns to the first page, with the given account selected.
    func showList(selecting id: RecordID?) {
        sheet = nil
        page = pages[0]
        let isListed = id.flatMap(codes.list.index) != nil
        if !isListed { codes.clearSearch() }
        if let id { codes.list.select(id) }
    }

    func update() {
        codes.update()
        icons.update()
    }
}
