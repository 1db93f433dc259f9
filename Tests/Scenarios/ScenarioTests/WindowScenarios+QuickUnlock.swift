import Testing

extension WindowScenarios {
    private static let quickUnlock = ScenarioScript("Window/quick_unlock_scenarios")

    @Test(arguments: try quickUnlock.scenarios())
    func aPINOrAFingerprint(scenario: String) throws { try Self.quickUnlock.expectSuccess(of: scenario) }
}
