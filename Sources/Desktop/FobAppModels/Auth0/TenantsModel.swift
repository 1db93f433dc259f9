import FobAuth0
import FobAuth0Screens
import FobAuth0Storage
import FobLinux
import FobPasskeys
import FobPrompts
import FobSession
import FobText
import FobVault
import Observation

/// Lists the Auth0 tenants that the user is logged in to, and logs in to new ones.
@MainActor @Observable package final class TenantsModel {
    package var domain = ""
    package var clientID = ""
    /// The account whose authentication methods are on the screen.
    package private(set) var openAccount: (login: SavedLogin, model: MFAModel)?
    package private(set) var loginTask: Task<Void, Never>?
    /// The client behind the open account, whose lists are cached when it closes.
    private var client: MyAccount?
    private var revealedRecoveryCodes: [SavedRecoveryCode] = []
    private let controller: VaultController
    private let route: Login.Route
    private let keys: SecurityKeysModel

    package init(_ workspace: WorkspaceModel, route: Login.Route) {
        controller = workspace.controller
        keys = workspace.securityKeys
        self.route = route
    }

    package var logins: [SavedLogin] { controller.records.savedLogins }
    package var hasRecoveryCodes: Bool { !controller.records.savedRecoveryCodes.isEmpty }

    /// This is empty until the user has given the passphrase, and while the window does not have the focus.
    package var visibleRecoveryCodes: [SavedRecoveryCode] {
        controller.isFocused ? revealedRecoveryCodes : []
    }

    package func logIn() async {
        guard loginTask == nil else { return }
        loginTask = Task {
            await controller.reportingErrors("Could Not Log In") {
                let tenant = try await Tenant.find(
                    domain: domain, clientID: clientID, certificateAuthoritiesFile: nil)
                let vault = try await controller.perform { try $0.unlock() }
                do {
                    try await MyAccount(tenant, tokens: vault.login(to: tenant, route: route)).logIn()
                } catch {
                    throw Task.isCancelled ? CancellationError() : error
                }
                domain = ""
                clientID = ""
                let logins = try await controller.perform { try $0.unlock().records().savedLogins }
                if let login = logins.first(where: { $0.tenant == tenant }) { await open(login) }
            }
            loginTask = nil
        }
        await loginTask?.value
    }

    package func open(_ login: SavedLogin) async {
        guard
            let account = await controller.attempt(
                "Could Not Open Account", { [route] in try $0.unlock().account(of: login, route: route) })
        else { return }
        let model = MFAModel(account) { [controller] options, origin in
            try await controller.perform {
                try PasskeyCeremony(session: $0, until: Cancellation()).register(options, origin: origin)
            }
        }
        model.factorStore = AppFactorStore(controller: controller, keys: keys, login: login)
        openAccount = (login, model)
        client = account
    }

    /// Closes the account, and caches its lists in the vault, because Auth0 allows few requests.
    package func close() async {
        loginTask?.cancel()
        guard let login = openAccount.take()?.login, let client = client.take(), controller.phase == .open
        else { return }
        await (try? controller.perform { try $0.unlock() })?.cacheLists(client, of: login)
    }

    package func logOut(_ login: SavedLogin) async {
        await controller.reportingErrors("Could Not Log Out") {
            let saved = try await controller.perform { try $0.unlock() }.login(to: login.tenant, route: route)
            do { try await saved.logOut() } catch {
                let request = DialogRequest(
                    .destructiveConfirmation("Log Out Anyway"), "Could Not Revoke the Login",
                    "The login is still valid at the tenant. \(error.appText)")
                if await controller.dialogs.confirm(request) { try await saved.forget() }
            }
        }
    }

    package func showRecoveryCodes() async {
        let codes = await controller.attempt("Could Not Show Recovery Codes") { session in
            session.prompter?.tell("A recovery code lets anyone who has it skip your second factor.")
            return try session.authenticate().vault.records().savedRecoveryCodes
        }
        revealedRecoveryCodes = codes ?? []
    }

    package func copy(_ saved: SavedRecoveryCode) async {
        await controller.copy(saved.code, as: .recoveryCode)
    }
}
