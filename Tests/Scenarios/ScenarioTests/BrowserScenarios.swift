import FobLinux
import FobTestSupport
import Testing

/// Web pages in Fob's own browser, and in Chromium and Firefox with the extension.
@Suite(.serialized) struct BrowserScenarios {
    private static let ownBrowser = ScenarioScript("Passkeys/browser_scenarios", python: peersPython)
    private static let browserExtension = ScenarioScript("Passkeys/extension_scenarios", python: peersPython)
    private static let hasVue = !Path("/usr/share/nodejs/vue/dist/vue.min.js").isAbsent

    @Test(arguments: try ownBrowser.scenarios())
    func passkeysInFobsBrowser(scenario: String) throws { try Self.ownBrowser.expectSuccess(of: scenario) }

    @Test(arguments: try browserExtension.scenarios().filter { !$0.hasPrefix("vue") })
    func theExtension(scenario: String) throws { try Self.browserExtension.expectSuccess(of: scenario) }

    @Test(
        .enabled(if: hasVue, "This release of Debian has no Vue 2"),
        arguments: ["vue_in_chromium", "vue_in_firefox"])
    func theExtensionOnAVuePage(scenario: String) throws {
        try Self.browserExtension.expectSuccess(of: scenario)
    }
}
