import FobAuth0
import FobAuth0Screens
import FobAuth0UI
import FobOTP
import Foundation

/// The Swift examples of the Auth0 libraries' guides, word for word.
enum Auth0Examples {
    static func enrollEmail(clientID: String, codeThatTheUserTyped: String) async throws {
        let tenant = try Tenant(domain: "example.eu.auth0.com", clientID: clientID)
        let account = MyAccount(
            tenant, tokens: Login(tenant, route: .device { url, code in print(url, code) }))
        try await account.logIn()
        let enrollment = try await account.start(.email("me@example.com"))
        try await account.confirm(enrollment, with: codeThatTheUserTyped)
    }

    static func enrollTOTP(account: MyAccount, codeThatTheUserTyped: String) async throws
        -> AuthenticationMethod
    {
        func show(qrCodeOf link: String, setupKey: String) {}
        let enrollment = try await account.start(.totp)
        if case .addToAuthenticator(let uri) = enrollment.step {
            show(qrCodeOf: uri.reveal(), setupKey: uri.generator.secret.revealBase32())
        }
        let method = try await account.confirm(enrollment, with: codeThatTheUserTyped)
        return method
    }

    static func boundLogin(
        tenant: Tenant, openInBrowser: @escaping @Sendable (URL) -> Void, myStore: any TokenStore
    ) -> Login {
        let configuration = Auth0Configuration(tenant: tenant, usesDPoP: true)
        let login = Login(configuration, route: .browser(openURL: openInBrowser), store: myStore)
        return login
    }

    static func recordedMethods(tenant: Tenant, myProvider: MyProvider) async throws -> [AuthenticationMethod]
    {
        let account = MyAccount(tenant, tokens: myProvider, transport: RecordedTransport())
        let methods = try await account.methods()
        return methods
    }

    @MainActor static func addEmail(account: any AccountOperations, codeThatTheUserTyped: String) async
        -> MFAModel
    {
        let model = MFAModel(account: account)
        await model.load()
        await model.add(.email)
        if case .enrolling(let enrollment) = model.page {
            enrollment.address = "me@example.com"
            await enrollment.start()
            enrollment.enterCode(codeThatTheUserTyped)
            await enrollment.confirm()
        }
        return model
    }

    @MainActor static func widgetFromFile() throws -> UnsafeMutableRawPointer {
        let configuration = try Auth0Configuration(contentsOf: URL(filePath: "Auth0.plist"))
        let widget = try makeMFAWidget(configuration: configuration)
        return widget
    }

    @MainActor static func widgetWithStore(configuration: Auth0Configuration, myStore: any TokenStore) throws
        -> UnsafeMutableRawPointer
    {
        let login = Login(configuration, route: .systemBrowser, store: myStore)
        let widget = try makeMFAWidget(configuration: configuration, tokenProvider: login)
        return widget
    }

    @MainActor static func previewWidget() throws -> UnsafeMutableRawPointer {
        let widget = try makeMFAWidget(account: FakeAccount(), subtitle: "Preview")
        return widget
    }
}

protocol MySession: Sendable {
    func logIn(withSecondFactor: Bool) async throws
    func token(for audience: String, otherThan rejected: String?) async throws -> String?
}

struct MyProvider: TokenProvider {
    let session: MySession

    func credentials(for request: TokenRequest) async throws -> Credentials {
        if request.needsLogin { try await session.logIn(withSecondFactor: request.needsSecondFactor) }
        guard let token = try await session.token(for: request.audience, otherThan: request.rejectedToken)
        else {
            throw Auth0Error(.loginRequired, "Log in first.")
        }
        return Credentials(accessToken: token)
    }
}

struct RecordedTransport: HTTPTransport {
    func send(_ request: TransportRequest) -> TransportResponse {
        let body = #"{"authentication_methods": [{"id": "totp|1", "type": "totp", "name": "Laptop"}]}"#
        return TransportResponse(status: 200, body: Data(body.utf8))
    }
}

struct FakeAccount: AccountOperations {
    func logIn() {}
    func factors() -> [Factor] { [.email] }
    func methods(refreshing: Bool) -> [AuthenticationMethod] { [] }
    func delete(_ method: AuthenticationMethod) {}

    func start(_ target: Enrolment.Target) -> Enrolment {
        Enrolment(id: "email|1", target: target, step: .enterSentCode)
    }

    func confirm(_ enrollment: Enrolment, with proof: String) throws -> AuthenticationMethod {
        guard proof == "123456" else { throw Auth0Error(.invalid, "The code is wrong.") }
        return AuthenticationMethod(id: enrollment.id, factor: .email, address: enrollment.target.address)
    }

    func rename(_ method: AuthenticationMethod, to name: String) -> AuthenticationMethod {
        AuthenticationMethod(id: method.id, factor: method.factor, name: name)
    }
}
