import Testing

extension WindowScenarios {
    private static let locking = ScenarioScript("Window/locking_scenarios")

    @Test(arguments: try locking.scenarios())
    func theScreenLock(scenario: String) throws { try Self.locking.expectSuccess(of: scenario) }
}
