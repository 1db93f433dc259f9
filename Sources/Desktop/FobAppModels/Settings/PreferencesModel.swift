import FobCodeList
import FobLauncher
import FobLinux
import FobLucky
import FobMaintenance
import FobMirrorState
import FobOTP
import FobPrompts
import FobSession
import FobText
import FobVault
import Observation

/// The settings, the passphrase and sync, as Preferences shows them.
@MainActor @Observable package final class PreferencesModel {
    package enum Page {
        case general, security, sync, desktop, browser
    }

    package struct SyncStatus: Equatable, Sendable {
        package var computers: [Computer] = []
        package var warnings: [String] = []
        /// Whether another computer syncs to the same folder under a different passphrase.
        package var isForked = false
    }

    package struct Computer: Equatable, Sendable {
        package let name: String
        package let state: String
    }

    package var page = Page.general
    /// This covers the pages while the user changes the passphrase.
    package var passphraseForm: PassphraseForm?
    package let unlockModel: UnlockModel
    package let quickAccess: QuickAccessModel
    package private(set) var sync = SyncStatus()
    package private(set) var startsAtLogin = false
    package let controller: VaultController
    let environment: Environment
    private let loginItem: AutostartEntry
    /// The values that are still being saved, by setting name, so that a switch does not jump back meanwhile.
    private var unsaved: [String: String] = [:]

    package init(controller: VaultController, unlockModel: UnlockModel, environment: Environment = .current) {
        self.controller = controller
        self.unlockModel = unlockModel
        self.environment = environment
        loginItem = AutostartEntry(
            comment: "Unlock Fob, for sync and notifications", running: .command, "unlock", "--gui",
            in: environment)
        quickAccess = QuickAccessModel(controller: controller, environment: environment)
        startsAtLogin = loginItem.isOn
    }

    package var syncFolder: Path? { controller.device.syncFolder }

    package subscript(setting: Setting) -> String {
        unsaved[setting.name]
            ?? controller.device.value(of: setting, synced: controller.accountIndex.settings)
    }

    package func hasEffect(_ setting: Setting) -> Bool { !controller.device.isOverriddenByKeyring(setting) }

    /// The values to offer for a setting that takes any number: some round ones, and its current value.
    package func options(for setting: Setting, among numbers: [UInt64]) -> [(value: String, title: String)] {
        Set(numbers + [UInt64(self[setting])].compactMap(\.self)).sorted().map { number in
            guard case .seconds = setting.values else {
                return (String(number), number.withThousandsSeparators)
            }
            return (String(number), number == 0 ? "Never" : TimeFormat.duration(number))
        }
    }

    package func set(_ setting: Setting, to value: String) async {
        unsaved[setting.name] = value
        defer { if unsaved[setting.name] == value { unsaved[setting.name] = nil } }
        if value == "on", !setting.caution.isEmpty {
            let request = DialogRequest(.confirmation("Turn On"), "Turn On This Setting?", setting.caution)
            guard await controller.dialogs.confirm(request) else { return }
        }
        await controller.attempt("Could Not Save Setting") { session in
            if setting.name == Setting.keyring.name, value == "on" {
                session.prompter?.tell("Anyone who logs in as you will be able to see your codes.")
            }
            try session.set(setting, to: value)
            // These two settings need a running agent.
            if value == "on", [Setting.agent, .notifications].map(\.name).contains(setting.name) {
                try session.stayUnlocked(for: nil)
            }
            session.finish()
        }
    }

    package func setStartsAtLogin(_ isOn: Bool) async {
        startsAtLogin = isOn
        await controller.reportingErrors("Could Not Save Setting") {
            try await runBlocking { [loginItem] in try loginItem.set(isOn) }
        }
        startsAtLogin = loginItem.isOn
    }

    package func beginChangingPassphrase() {
        passphraseForm = PassphraseForm(.change, controller: controller) {
            [weak self, controller] new, current in
            let otherUnlockMethods = try await controller.perform { session in
                guard try session.unlock(typed: Passphrase(current)) else {
                    throw Failure("The current passphrase is wrong.", remedy: CommonRemedy.tryAgain)
                }
                session.adopt(try session.authenticate().vault.changingPassphrase(to: new))
                session.adviceForOtherComputers.map(session.store.warn)
                session.adviceForMirror.map(session.store.warn)
                return try session.otherUnlockMethodsSummary()
            }
            self?.passphraseForm = nil
            controller.toasts.show("Passphrase changed. \(otherUnlockMethods.appText)")
        }
    }

    package func sendTestNotification() async {
        await controller.reportingErrors("Could Not Send Notification") {
            try await runBlocking(LuckyNotification.sendSample)
        }
    }

    package func setUpSync() async {
        guard let folder = await controller.chooseFolder("Choose a Synced Folder") else { return }
        await controller.attempt("Could Not Set Up Sync") { try $0.setUpSync(in: folder) }
        await loadSyncStatus()
    }

    package func joinSync() async {
        await unlockModel.join()
        await loadSyncStatus()
    }

    package func syncNow() async {
        if await controller.attempt("Could Not Sync", { _ = try $0.syncNow() }) != nil {
            controller.toasts.show("Synced")
        }
        await loadSyncStatus()
    }

    package func stopSync() async {
        await controller.attempt("Could Not Stop Syncing") { try $0.stopSync() }
        await loadSyncStatus()
    }

    package func loadSyncStatus() async {
        do {
            sync = try await controller.perform { session in
                let vault = try session.unlock()
                let folderStatus = try session.syncFolderStatus(vault)
                let computers = (folderStatus?.files ?? []).filter { $0.state == .current }.map { file in
                    Computer(
                        name: file.deviceName,
                        state: file.isThisDevice
                            ? "This computer"
                            : file.lastSeen.map { "Last seen \(TimeFormat.dateAndTime($0))" } ?? "")
                }
                let diagnostics = try session.safetyDiagnostics(of: vault, folderStatus: folderStatus)
                return SyncStatus(
                    computers: computers, warnings: diagnostics.map(\.message.appText),
                    isForked: folderStatus?.isForked ?? false)
            }
        } catch {
            sync = SyncStatus(warnings: [error.appText])
        }
    }
}

extension WorkspaceModel {
    package func showPreferences(at page: PreferencesModel.Page) {
        showPreferences()
        if case .preferences(let preferences) = sheet { preferences.page = page }
    }
}
