import FobTestSupport
import Testing

extension BrowserScenarios {
    private static let setup = ScenarioScript("Passkeys/setup_scenarios", python: peersPython)

    @Test(arguments: try setup.scenarios())
    func settingUpTheExtension(scenario: String) throws { try Self.setup.expectSuccess(of: scenario) }
}

extension SecurityKeyScenarios {
    private static let keyPasskeys = ScenarioScript("Passkeys/key_passkey_scenarios", python: peersPython)

    @Test(arguments: try keyPasskeys.scenarios())
    func managingThePasskeysOnAKey(scenario: String) throws {
        try Self.keyPasskeys.expectSuccess(of: scenario)
    }
}
