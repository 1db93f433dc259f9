import FobSupport
import TestSupport
import Testing

private func script(_ name: String) -> [String] {
    [
        !["Window", "Card"].contains(where: name.hasPrefix) ? peersPython : "/usr/bin/python3", "-B",
        "\(repository)/Tests/\(name).py",
    ]
}

private func play(_ scenario: String, of name: String) throws {
    let outcome = try Child(
        script(name) + [User.program, scenario], environment: ["FOB_CORPUS": "\(Corpus.path(""))"]
    ).wait(seconds: 600)
    #expect(outcome.status == 0, "\(outcome.errors)")
}

@Suite(.serialized) struct SecurityKeyTests {
    @Test(arguments: try TextFile.lines(run(script("Card/key_scenarios")).text))
    func withARealPCSCD(scenario: String) throws { try play(scenario, of: "Card/key_scenarios") }

    @Test(
        .enabled(if: Corpus.isPresent, "FOB_CORPUS is not set"),
        arguments: try TextFile.lines(run(script("Auth0/tenant_scenarios")).text))
    func auth0Tenants(scenario: String) throws { try play(scenario, of: "Auth0/tenant_scenarios") }

    @Test(arguments: try TextFile.lines(run(script("Passkeys/extension_scenarios")).text))
    func theBrowserExtension(scenario: String) throws {
        try play(scenario, of: "Passkeys/extension_scenarios")
    }

    @Test(arguments: try TextFile.lines(run(script("Passkeys/command_scenarios")).text))
    func passkeysByCommand(scenario: String) throws { try play(scenario, of: "Passkeys/command_scenarios") }

    @Test(arguments: try TextFile.lines(run(script("Passkeys/browser_scenarios")).text))
    func passkeysInTheBrowser(scenario: String) throws {
        try play(scenario, of: "Passkeys/browser_scenarios")
    }
}

/// One at a time, because each is a whole desktop.
@Suite(.serialized) struct WindowTests {
    @Test(arguments: try TextFile.lines(run(script("Window/scenarios")).text))
    func theRealWindow(scenario: String) throws { try play(scenario, of: "Window/scenarios") }

    @Test(arguments: try TextFile.lines(run(script("Window/link_scenarios")).text))
    func linksThroughTheDesktop(scenario: String) throws { try play(scenario, of: "Window/link_scenarios") }

    @Test func theDesktopFilesAreValid() throws {
        let share = repository / "packaging/share"
        for entry in try (share / "applications").children() {
            #expect(try output(of: "desktop-file-validate", "\(entry)").isEmpty)
        }
        let data = share / "metainfo/\(Release.applicationID).metainfo.xml"
        try output(of: "appstreamcli", "validate", "--no-net", "\(data)")
        #expect(try data.text().contains("version=\"\(Release.version)\""))
    }
}
