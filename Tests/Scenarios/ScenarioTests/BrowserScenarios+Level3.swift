import FobTestSupport
import Testing

extension BrowserScenarios {
    private static let level3 = ScenarioScript("Passkeys/level3_scenarios", python: peersPython)

    @Test(arguments: try level3.scenarios())
    func extensionsAndSignals(scenario: String) throws { try Self.level3.expectSuccess(of: scenario) }
}
