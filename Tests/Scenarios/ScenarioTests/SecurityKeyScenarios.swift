import FobTestSupport
import Testing

/// Simulated security keys behind the real pcscd and libfido2.
@Suite(.serialized) struct SecurityKeyScenarios {
    private static let codes = ScenarioScript("SecurityKeys/key_scenarios")
    private static let passkeys = ScenarioScript("Passkeys/command_scenarios", python: peersPython)

    @Test(arguments: try codes.scenarios())
    func codesOnAKey(scenario: String) throws { try Self.codes.expectSuccess(of: scenario) }

    @Test(arguments: try passkeys.scenarios())
    func passkeyCommands(scenario: String) throws { try Self.passkeys.expectSuccess(of: scenario) }
}
