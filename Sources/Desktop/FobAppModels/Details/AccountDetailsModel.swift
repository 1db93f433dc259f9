import FobAccounts
import FobCodeList
import FobGrants
import FobKeyAccounts
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobText
import FobVault
import Observation

/// Everything about one account, and the actions on it.
@MainActor @Observable package final class AccountDetailsModel {
    package let live: LiveAccount
    package let backupCodes: BackupCodesModel
    package let connectedApps: ConnectedAppsModel
    private var recentUse = RecentUse()
    private let controller: VaultController
    private weak let workspace: WorkspaceModel?

    init(_ account: Account, in workspace: WorkspaceModel) {
        let live = LiveAccount(account, in: workspace)
        self.live = live
        self.workspace = workspace
        controller = workspace.controller
        backupCodes = BackupCodesModel(of: live, in: workspace)
        connectedApps = ConnectedAppsModel(controller: workspace.controller)
    }

    package var account: Account? { live.account }

    /// The note, or `nil` while it is hidden.
    package var visibleNote: String? { controller.isFocused ? account?.note : nil }

    /// The apps that may fetch this account's codes.
    package var grants: [Grant] {
        let ids = account?.ids ?? []
        return (connectedApps.grants ?? []).filter { grant in
            if case .vault(let id, _) = grant.source { ids.contains(id) } else { false }
        }
    }

    package var addedText: String {
        guard let time = account?.addedAt, time > 0 else { return "Unknown" }
        return TimeFormat.day(time, relativeTo: controller.now)
    }

    /// Fob keeps the order in which accounts were used on this computer, and no times.
    package var lastUseText: String {
        let place = recentUse.place(of: account?.ids ?? [])
        return switch place {
        case 0: "The last account used on this computer"
        case RecentUse.limit: "Not used recently on this computer"
        default:
            plural(
                place, one: "1 other account was used since on this computer",
                other: "\(place) other accounts were used since on this computer")
        }
    }

    package var usableKeys: [SecurityKeySection] { workspace?.securityKeys.usableSections ?? [] }

    /// Reads what is stored apart from the accounts.
    package func load() async {
        recentUse = await controller.performSilently { try $0.unlock().recentUse } ?? recentUse
        await connectedApps.load()
    }

    package func copyCode() async {
        await live.copyCode()
        await load()
    }

    package func open(_ site: Site) async {
        guard let address = site.webAddress else { return }
        await controller.reportingErrors("Could Not Open Website") {
            try await runBlocking { try URLOpener.open(address) }
        }
    }

    package func edit() { workspace?.edit(following: live) }

    package func showQRCode() async { if let account { await workspace?.showQRCode(of: account) } }

    package func showRejectedCodeHelp() { workspace?.showRejectedCodeHelp(following: live) }

    package func trash() async {
        guard let account, let workspace else { return }
        await workspace.codes.trash(account)
        closeIfRemoved()
    }

    /// Writes the account to a key. Unless the user keeps a copy, it then goes to the trash.
    package func move(to section: SecurityKeySection) async {
        guard let account, let key = section.key else { return }
        var request = DialogRequest(
            .confirmation("Move"), "Move \(account.label) to \(key.label)?", KeyWriter.trashNotice)
        // Two copies of a counter would get out of step.
        if account.generator.counter == nil { request.extraButtonLabel = "Copy Instead" }
        guard let answer = await controller.dialogs.ask(request) else { return }
        let keepsCopy = answer == .extraButton
        let moved: Void? = await controller.attempt("Could Not Move Account") { session in
            session.prompter?.tell("The key will get the secret of \(account.label).")
            try KeyWriter(keys: [key], needsTouch: false, asking: session.suppliedPrompter)
                .move(account, from: session.authenticate().vault, leavingInVault: keepsCopy)
        }
        await section.read()
        guard moved != nil else { return }
        controller.toasts.show(keepsCopy ? "Copied to \(key.label)" : "Moved to \(key.label)")
        closeIfRemoved()
    }

    private func closeIfRemoved() {
        if account == nil, workspace?.sheet == .details(self) { workspace?.sheet = nil }
    }
}

extension WorkspaceModel {
    package func showDetails(of account: Account) { sheet = .details(AccountDetailsModel(account, in: self)) }
}
