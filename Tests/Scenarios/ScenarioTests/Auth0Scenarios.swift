import FobLinux
import FobTestSupport
import Testing

/// The `fob auth0` commands and the Auth0 screens, against servers on loopback.
@Suite(.serialized) struct Auth0Scenarios {
    private static let script = ScenarioScript("Auth0/tenant_scenarios", python: peersPython)
    private static let needsGlewlwyd = "an_independent_provider"

    @Test(
        .enabled(if: Environment.current.has(program: "glewlwyd"), "This release of Debian has no glewlwyd"))
    func loggingInToAnotherProvider() throws { try Self.script.expectSuccess(of: Self.needsGlewlwyd) }

    /// With the corpus, these also compare all traffic with Auth0's OpenAPI document.
    @Test(arguments: try script.scenarios().filter { $0 != needsGlewlwyd })
    func theSandboxTenant(scenario: String) throws { try Self.script.expectSuccess(of: scenario) }
}
