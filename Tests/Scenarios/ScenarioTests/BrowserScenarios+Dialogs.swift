import FobTestSupport
import Testing

extension BrowserScenarios {
    private static let dialogs = ScenarioScript("Passkeys/dialog_scenarios", python: peersPython)

    @Test(arguments: try dialogs.scenarios())
    func theSignInDialog(scenario: String) throws { try Self.dialogs.expectSuccess(of: scenario) }
}
