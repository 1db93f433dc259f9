import FobCodeList
import FobLinux
import FobLucky
import FobMaintenance
import FobOTP
import FobPrompts
import FobSession
import FobText
import FobVault
import Observation

@MainActor @Observable package final class PreferencesModel {
    package struct SyncStatus: Equatable, Sendable {
        package var computers: [Computer] = []
        package var warnings: [String] = []
        package var isForked = false
    }

    package struct Computer: Equatable, Sendable {
        package let name: String
        package let state: String
    }

    package let unlockModel: UnlockModel
    package private(set) var sync = SyncStatus()
    package private(set) var startsAtLogin = false
    private let controller: VaultController
    private let loginItem: LoginItem
    /// What has been asked for and is not saved yet, by name.
    private var unsaved: [String: String] = [:]

    package init(controller: VaultController, unlockModel: UnlockModel, environment: Environment = .current) {
        (self.controller, self.unlockModel, loginItem) = (controller, unlockModel, LoginItem(environment))
        startsAtLogin = loginItem.isOn
    }

    package var syncFolder: Path? { controller.device.syncFolder }

    package subscript(setting: Setting) -> String {
        unsaved[setting.name]
            ?? (setting.isPerDevice ? controller.device[setting] : controller.accountIndex.settings[setting])
    }

    /// The values to offer for a setting that takes any number: some round ones, and the one that it has.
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
            guard
                await controller.dialogs.ask(
                    DialogRequest(.confirmation("Turn On"), "Turn This On?", setting.caution)) != nil
            else { return }
        }
        await controller.attempt("Not Changed") { session in
            if setting.name == Setting.keyring.name, value == "on" {
                session.prompter?.tell("Logging in will then be enough to see your codes.")
            }
            try session.set(setting, to: value)
            // These two need an agent that is running.
            if value == "on", [Setting.agent, .notifications].map(\.name).contains(setting.name) {
                try session.stayUnlocked(for: nil)
            }
            session.finish()
        }
    }

    package func setStartsAtLogin(_ isOn: Bool) async {
        startsAtLogin = isOn
        await controller.reportingErrors("Not Changed") {
            try await runBlocking { [loginItem] in try loginItem.set(isOn) }
        }
        startsAtLogin = loginItem.isOn
    }

    package func changePassphrase() async {
        let waysIn = await controller.attempt("Not Changed") { session in
            session.prompter?.tell("First type the passphrase that you have now.")
            let vault = try session.authenticate().vault
            let passphrase = try session.newPassphrase(
                session.suppliedPrompter?.askNew("passphrase") ?? Secret([]))
            session.adopt(try vault.changingPassphrase(to: passphrase))
            return try session.otherUnlockMethodsSummary()
        }
        if let waysIn { controller.toasts.show("Changed. \(waysIn.appText)") }
    }

    package func sendTestNotification() async {
        await controller.reportingErrors("Not Sent") { try await runBlocking(LuckyNotification.sendSample) }
    }

    package func setUpSync() async {
        guard let folder = await controller.chooseFolder("Choose a Folder That Is Synced") else { return }
        await controller.attempt("Not Syncing") { try $0.setUpSync(in: folder) }
        await loadSyncStatus()
    }

    package func joinSync() async {
        await unlockModel.join()
        await loadSyncStatus()
    }

    package func syncNow() async {
        if await controller.attempt("Not Synced", { _ = try $0.syncNow() }) != nil {
            controller.toasts.show("Synced")
        }
        await loadSyncStatus()
    }

    package func stopSync() async {
        await controller.attempt("Still Syncing") { try $0.stopSync() }
        await loadSyncStatus()
    }

    package func loadSyncStatus() async {
        do {
            sync = try await controller.perform { session in
                let vault = try session.unlock()
                let survey = try session.syncFolderStatus(vault)
                let computers = (survey?.files ?? []).filter { $0.state == .current }.map { file in
                    Computer(
                        name: file.deviceName,
                        state: file.isThisDevice
                            ? "This computer"
                            : file.lastSeen.map { "Last seen \(TimeFormat.local($0))" } ?? "")
                }
                let findings = try session.safetyDiagnostics(of: vault, folderStatus: survey)
                return SyncStatus(
                    computers: computers, warnings: findings.map(\.message.appText),
                    isForked: survey?.isForked == true)
            }
        } catch {
            sync = SyncStatus(warnings: [Failure(error).message.appText])
        }
    }
}
