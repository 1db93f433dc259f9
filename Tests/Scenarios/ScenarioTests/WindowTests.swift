import FobLinux
import FobTestSupport
import FobText
import FobUnicode
import Testing

private func script(_ name: String) -> [String] {
    [
        !["Window", "SecurityKeys"].contains(where: name.hasPrefix) ? peersPython : "/usr/bin/python3", "-B",
        "\(repository)/Tests/Scenarios/\(name).py",
    ]
}

private func play(_ scenario: String, of name: String) throws {
    let outcome = try ChildProcess(
        script(name) + [fobProgram, scenario], environment: ["FOB_CORPUS": "\(Corpus.path(""))"]
    ).wait(seconds: 600)
    #expect(outcome.status == 0, "\(outcome.errors)")
}

private func scenarios(of name: String) throws -> [String] { try TextFile.lines(run(script(name)).text) }

@Suite(.serialized) struct SecurityKeyTests {
    @Test(arguments: try scenarios(of: "SecurityKeys/key_scenarios"))
    func withARealPCSCD(scenario: String) throws { try play(scenario, of: "SecurityKeys/key_scenarios") }

    @Test(arguments: try scenarios(of: "Passkeys/command_scenarios"))
    func passkeysByCommand(scenario: String) throws { try play(scenario, of: "Passkeys/command_scenarios") }
}

@Suite(.serialized) struct BrowserTests {
    @Test(arguments: try scenarios(of: "Passkeys/browser_scenarios"))
    func passkeysInTheBrowser(scenario: String) throws {
        try play(scenario, of: "Passkeys/browser_scenarios")
    }

    @Test(
        .enabled(
            if: !Path("/usr/share/nodejs/vue/dist/vue.min.js").isAbsent, "This release of Debian has no Vue 2"
        ),
        arguments: ["vue_in_chromium", "vue_in_firefox"])
    func theBrowserExtensionInVue(scenario: String) throws {
        try play(scenario, of: "Passkeys/extension_scenarios")
    }

    @Test(arguments: try scenarios(of: "Passkeys/extension_scenarios").filter { !$0.hasPrefix("vue") })
    func theBrowserExtension(scenario: String) throws {
        try play(scenario, of: "Passkeys/extension_scenarios")
    }
}

@Suite(.serialized) struct TenantTests {
    private static let needsGlewlwyd = "an_independent_provider"

    @Test(
        .enabled(if: Environment.current.has(program: "glewlwyd"), "This release of Debian has no glewlwyd"))
    func anotherProvidersLogin() throws { try play(Self.needsGlewlwyd, of: "Auth0/tenant_scenarios") }

    @Test(
        .enabled(if: Corpus.isPresent, "FOB_CORPUS is not set"),
        arguments: try scenarios(of: "Auth0/tenant_scenarios").filter { $0 != needsGlewlwyd })
    func auth0Tenants(scenario: String) throws { try play(scenario, of: "Auth0/tenant_scenarios") }
}

/// One at a time, because each is a whole desktop.
@Suite(.serialized) struct WindowTests {
    @Test(arguments: try scenarios(of: "Window/scenarios"))
    func theRealWindow(scenario: String) throws { try play(scenario, of: "Window/scenarios") }

    @Test(arguments: try scenarios(of: "Window/link_scenarios"))
    func linksThroughTheDesktop(scenario: String) throws { try play(scenario, of: "Window/link_scenarios") }

    @Test func theDesktopFilesAreValid() throws {
        let share = repository / "packaging/share"
        for entry in try (share / "applications").children() {
            #expect(try output(of: "desktop-file-validate", "\(entry)").isEmpty)
        }
        let data = share / "metainfo/\(Release.applicationID).metainfo.xml"
        let report = try run(["appstreamcli", "validate", "--no-net", "\(data)"]).output
        let complaints = TextFile.lines(report).filter { $0.hasPrefix("E:") || $0.hasPrefix("W:") }
        #expect(report.contains("Validation"))
        // Fob has no web site.
        #expect(complaints.filter { !$0.contains("url-homepage-missing") } == [])
        #expect(try data.text().contains("version=\"\(Release.version)\""))
    }
}
