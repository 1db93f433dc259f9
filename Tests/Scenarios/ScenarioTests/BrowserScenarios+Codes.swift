import FobTestSupport
import Testing

extension BrowserScenarios {
    private static let codes = ScenarioScript("Passkeys/code_scenarios", python: peersPython)

    @Test(arguments: try codes.scenarios())
    func findingCopyingAndAddingCodes(scenario: String) throws { try Self.codes.expectSuccess(of: scenario) }
}
