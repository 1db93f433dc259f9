import Testing

/// The app's real window. The scenarios run one at a time, because each starts a whole desktop.
@Suite(.serialized) struct WindowScenarios {
    private static let app = ScenarioScript("Window/scenarios")
    private static let list = ScenarioScript("Window/list_scenarios")
    private static let links = ScenarioScript("Window/link_scenarios")
    private static let picker = ScenarioScript("Window/picker_scenarios")

    @Test(arguments: try app.scenarios())
    func theApp(scenario: String) throws { try Self.app.expectSuccess(of: scenario) }

    @Test(arguments: try list.scenarios())
    func sixtyAccounts(scenario: String) throws { try Self.list.expectSuccess(of: scenario) }

    @Test(arguments: try links.scenarios())
    func linksThroughTheDesktop(scenario: String) throws { try Self.links.expectSuccess(of: scenario) }

    @Test(arguments: try picker.scenarios())
    func fromAnywhere(scenario: String) throws { try Self.picker.expectSuccess(of: scenario) }
}
