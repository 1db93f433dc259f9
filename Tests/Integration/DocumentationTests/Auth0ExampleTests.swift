import FobAuth0
import FobAuth0Screens
import Observation
import Testing

private struct OneTokenSession: MySession {
    func logIn(withSecondFactor: Bool) {}
    func token(for audience: String, otherThan rejected: String?) -> String? {
        rejected == nil ? "token" : nil
    }
}

/// These run with only the public API, as an app's own tests would.
struct Auth0ExampleTests {
    private let provider = MyProvider(session: OneTokenSession())

    @Test func aProviderCanBeTestedByItself() async throws {
        let credentials = try await provider.credentials(for: TokenRequest(audience: "a", scope: "b"))
        #expect(credentials.accessToken == "token")
        await #expect(throws: Auth0Error.self) {
            try await provider.credentials(
                for: TokenRequest(audience: "a", scope: "b", rejectedToken: "token"))
        }
    }

    @Test func theClientRunsOnRecordedResponses() async throws {
        let tenant = try Tenant(domain: "tenant.invalid", clientID: "a")
        let methods = try await Auth0Examples.recordedMethods(tenant: tenant, myProvider: provider)
        #expect(methods == [AuthenticationMethod(id: "totp|1", factor: .totp, name: "Laptop")])
    }

    @MainActor @Test func theScreensRunOnAFakeAccount() async {
        let model = await Auth0Examples.addEmail(account: FakeAccount(), codeThatTheUserTyped: "123 456")
        #expect(model.methods(of: .email).map(\.title) == ["me@example.com"])
    }

    @MainActor @Test func aViewIsToldOfTheSameToastTwice() async {
        let model = MFAModel(account: FakeAccount())
        for _ in 1...2 {
            await confirmation { wasTold in
                withObservationTracking({ _ = model.toast }, onChange: { wasTold() })
                model.beginRenaming(AuthenticationMethod(id: "email|1", factor: .email))
                await model.confirm()
            }
            #expect(model.toast == "Renamed")
        }
    }

    @MainActor @Test func theScreensShowAFakeAccountsError() async {
        let model = await Auth0Examples.addEmail(account: FakeAccount(), codeThatTheUserTyped: "000000")
        #expect(model.activity.error == Auth0Error(.invalid, "The code is wrong."))
    }
}
