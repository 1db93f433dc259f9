import Testing

extension WindowScenarios {
    private static let account = ScenarioScript("Window/account_scenarios")

    @Test(arguments: try account.scenarios())
    func theScreensOfOneAccount(scenario: String) throws { try Self.account.expectSuccess(of: scenario) }
}
