import Testing

extension WindowScenarios {
    private static let askpass = ScenarioScript("Window/askpass_scenarios")

    @Test(arguments: try askpass.scenarios())
    func promptsFromSSH(scenario: String) throws { try Self.askpass.expectSuccess(of: scenario) }
}
