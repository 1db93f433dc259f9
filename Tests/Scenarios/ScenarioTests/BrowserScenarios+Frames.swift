import FobTestSupport
import Testing

extension BrowserScenarios {
    private static let frames = ScenarioScript("Passkeys/frame_scenarios", python: peersPython)

    @Test(arguments: try frames.scenarios())
    func autofillFramesAndHiddenPages(scenario: String) throws { try Self.frames.expectSuccess(of: scenario) }
}
