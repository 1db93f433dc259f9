import FobAccounts
import FobCodeList
import FobDoctor
import FobHardware
import FobKeyAccounts
import FobLinux
import FobMaintenance
import FobOTP
import FobPrompts
import FobText
import FobVault
import Observation

/// Helps to find out why a site rejects an account's codes, and to get in meanwhile.
@MainActor @Observable package final class RejectedCodeModel {
    package struct Finding: Equatable {
        package let text: String
        package let needsAction: Bool
    }

    /// The account, if it is in the vault.
    package let live: LiveAccount?
    /// The account, if it is on a security key.
    package let keyAccount: KeyAccount?
    package let backupCodes: BackupCodesModel
    /// A code from another device that has the same account.
    package var otherCode = "" {
        didSet {
            finding = nil
            correctedGenerator = nil
        }
    }
    /// What `otherCode` has shown.
    package private(set) var finding: Finding?
    package private(set) var isChecking = false
    /// The parameters with which the account would make `otherCode`, if they are not its own.
    private var correctedGenerator: Generator?
    private let controller: VaultController

    init(_ live: LiveAccount, in workspace: WorkspaceModel) {
        self.live = live
        keyAccount = nil
        controller = workspace.controller
        backupCodes = BackupCodesModel(of: live, in: workspace)
    }

    init(_ account: KeyAccount, in workspace: WorkspaceModel) {
        live = nil
        keyAccount = account
        controller = workspace.controller
        backupCodes = BackupCodesModel(ofKeyAccount: account.backupCodeOwner, in: workspace)
    }

    package var isTimeBased: Bool {
        (live?.account?.generator.period ?? keyAccount?.credential.period) != nil
    }

    /// A key cannot look ahead of its counter without using up its codes.
    package var canCompare: Bool { isTimeBased || keyAccount == nil }

    /// The clock is checked again at each tick, so the answer changes once the user has set it.
    package var clock: Diagnostic {
        _ = controller.now
        return Doctor.clock
    }

    package var timeText: String {
        "This computer says that it is \(TimeFormat.dateAndTime(controller.now))."
    }

    /// The other accounts for the same site, also in the trash. One of them may be the one that the site knows.
    package var lookAlikes: [Account] {
        let index = controller.accountIndex
        return live?.account.map((index.accounts + index.trashed).lookAlikes) ?? []
    }

    package var canCorrectParameters: Bool { correctedGenerator != nil }

    /// Compares `otherCode` with the account's codes. A counter that is behind is advanced.
    package func check() async {
        let code = otherCode.trimmed
        guard !code.isEmpty, !isChecking else { return }
        isChecking = true
        defer { isChecking = false }
        let time = controller.clock.now
        do {
            if let verdict = try await verdict(on: code, at: time) { await act(on: verdict) }
        } catch {
            let owner = try? await runBlocking { [lookAlikes] in lookAlikes.account(making: code, at: time) }
            finding = Finding(text: owner.map(Self.wrongAccountText) ?? error.appText, needsAction: true)
        }
    }

    package func correctParameters() async {
        guard let live, let account = live.account, let generator = correctedGenerator else { return }
        let edited = await controller.updateRecords("Could Not Save Account") {
            [now = controller.clock.now] in
            try $0.edit(account, at: now) { $0.generator = generator }
        }
        guard let edited else { return }
        live.id = edited.id
        correctedGenerator = nil
        finding = Finding(
            text:
                "The account now makes the same codes as the other device. Its previous version is in the trash.",
            needsAction: false)
    }

    private func verdict(on code: String, at time: UnixTime) async throws -> CodeVerdict? {
        if let keyAccount {
            return try await runBlocking {
                try keyAccount.verdict(on: code, at: time) { Task { @MainActor in self.askForTouch() } }
            }
        }
        guard let generator = live?.account?.generator else { return nil }
        return try await runBlocking { try CodeVerdict(on: code, from: generator, at: time) }
    }

    private func askForTouch() {
        if isChecking { finding = Finding(text: "Touch your key", needsAction: true) }
    }

    private func act(on verdict: CodeVerdict) async {
        var needsAction = false
        switch verdict {
        case .clockDrift(let match, _): needsAction = abs(match.steps) > 1
        case .counterAhead: break
        case .counterBehind(let match): guard await advanceCounter(past: match) else { return }
        case .otherParameters(let generator):
            correctedGenerator = generator
            needsAction = true
        }
        finding = Finding(text: verdict.message.appText, needsAction: needsAction)
    }

    private func advanceCounter(past match: CodeMatch) async -> Bool {
        guard let account = live?.account else { return false }
        if let question = match.questionBeforeAdvancing {
            let request = DialogRequest(.destructiveConfirmation("Advance"), "Advance the Counter?", question)
            guard await controller.dialogs.confirm(request) else { return false }
        }
        return await controller.updateRecords("Could Not Advance Counter") {
            $0.advanceCounter(of: account, past: match)
        } != nil
    }

    private static func wrongAccountText(_ owner: Account) -> String {
        owner.trashedAt == nil
            ? "That code belongs to another account, \(owner.label). Use that one."
            : "That code belongs to \(owner.label), which is in the trash. Restore it."
    }
}

extension WorkspaceModel {
    package func showRejectedCodeHelp(for account: Account) {
        showRejectedCodeHelp(following: LiveAccount(account, in: self))
    }

    package func showRejectedCodeHelp(forKeyAccount account: KeyAccount) {
        sheet = .rejectedCode(RejectedCodeModel(account, in: self))
    }

    func showRejectedCodeHelp(following live: LiveAccount) {
        sheet = .rejectedCode(RejectedCodeModel(live, in: self))
    }
}
