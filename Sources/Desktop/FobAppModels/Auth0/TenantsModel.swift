import FobAuth0
import FobAuth0Screens
import FobAuth0Storage
import FobKeyAccounts
import FobLinux
import FobOTP
import FobPasskeys
import FobPrompts
import FobSession
import FobText
import FobVault
import Observation

/// The Auth0 tenants that the user is logged in to, and the way to another.
@MainActor @Observable package final class TenantsModel {
    package var domain = ""
    package var clientID = ""
    package private(set) var shown: (login: SavedLogin, model: MFAModel)?
    package private(set) var loggingIn: Task<Void, Never>?
    private let controller: VaultController
    private let route: Login.Route
    private let keys: SecurityKeysModel

    package init(_ workspace: WorkspaceModel, route: Login.Route) {
        (controller, keys, self.route) = (workspace.controller, workspace.securityKeys, route)
    }

    package var logins: [SavedLogin] { controller.records.savedLogins }
    package var hasRecoveryCodes: Bool { !controller.records.savedRecoveryCodes.isEmpty }

    package func logIn() async {
        guard loggingIn == nil else { return }
        loggingIn = Task {
            await controller.reportingErrors("Not Logged In") {
                let (tenant, vault) = try await (
                    Tenant.find(domain: domain, clientID: clientID, authorities: nil),
                    controller.perform { try $0.unlock() }
                )
                do {
                    try await MyAccount(tenant, tokens: vault.login(to: tenant, route: route)).logIn()
                } catch {
                    throw Task.isCancelled ? CancellationError() : error
                }
                (domain, clientID) = ("", "")
                if let login = try await controller.perform({ try $0.unlock().records().savedLogins }).first(
                    where: { $0.tenant == tenant })
                {
                    await open(login)
                }
            }
            loggingIn = nil
        }
        await loggingIn?.value
    }

    package func open(_ login: SavedLogin) async {
        guard
            let account = await controller.attempt(
                "Not Opened", { [route] in try $0.unlock().account(of: login, route: route) })
        else { return }
        let model = MFAModel(account) { [controller] options, origin in
            try await controller.perform {
                try VaultCeremony(session: $0, until: Cancellation()).register(options, origin: origin)
            }
        }
        model.factorStore = AppFactorStore(shell: controller, keys: keys, login: login)
        shown = (login, model)
    }

    /// Keeps what it has learnt for next time.
    package func close() async {
        loggingIn?.cancel()
        guard let (login, model) = shown.take(), controller.phase == .open else { return }
        await (try? controller.perform { try $0.unlock() })?.cacheLists(model.account, of: login)
    }

    package func logOut(_ login: SavedLogin) async {
        await controller.reportingErrors("Not Logged Out") {
            let saved = try await controller.perform { try $0.unlock() }.login(to: login.tenant, route: route)
            do { try await saved.logOut() } catch {
                let question = DialogRequest(
                    .destructiveConfirmation("Log Out Anyway"), "The Tenant Was Not Told",
                    "The login still holds there. \(error)")
                if await controller.dialogs.ask(question) != nil { try await saved.forget() }
            }
        }
    }

    package func showRecoveryCodes() async {
        let codes = await controller.attempt("Not Shown") { session in
            session.prompter?.tell("A recovery code logs in without your second factor.")
            return try session.authenticate().vault.records().savedRecoveryCodes
        }
        if let codes {
            controller.dialogs.showNotice(
                "Recovery Codes",
                codes.prefix(8).map { "\($0.caption)\n\($0.code)" }
                    .joined(separator: "\n\n"))
        }
    }
}

@MainActor private struct AppFactorStore: FactorStore {
    let shell: VaultController
    let keys: SecurityKeysModel
    let login: SavedLogin

    private static let vault = "In My Vault"
    private var usableKeys: [SecurityKey] { keys.visibleSections.filter(\.isUsable).compactMap(\.key) }

    var placesForCodes: [String] { [Self.vault] + usableKeys.map { "On \($0.label)" } }

    func store(_ uri: OTPAuthURI, at place: String) async throws {
        let key = usableKeys.first { "On \($0.label)" == place }
        guard key != nil || place == Self.vault else { throw Failure("The key has gone. Plug it in again.") }
        try await shell.perform { session in
            guard let key else {
                return try session.unlock().update {
                    _ = try $0.add([AccountDetails(uri)], at: session.store.clock.now)
                }
            }
            try KeyWriter(keys: [key], needsTouch: false, asking: session.suppliedPrompter).add(
                [AccountDetails(uri)], alsoTo: nil)
        }
    }

    func store(recoveryCode: String, isConfirmed: Bool) async throws {
        try await shell.perform { [login] session in
            try session.unlock().update {
                $0.save(
                    recoveryCode: recoveryCode, of: login, isConfirmed: isConfirmed,
                    at: session.store.clock.now)
            }
        }
    }
}
