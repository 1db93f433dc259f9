import FobSupport
import TestSupport
import Testing

private let script = ["/usr/bin/python3", "-B", "\(repository)/Tests/Window/scenarios.py"]

/// One at a time, because each is a whole desktop.
@Suite(.serialized) struct WindowTests {
    @Test(arguments: try TextFile.lines(run(script).text))
    func theRealWindow(scenario: String) throws {
        let outcome = try Child(script + [User.program, scenario]).wait(seconds: 600)
        #expect(outcome.status == 0, "\(outcome.errors)")
    }

    @Test func theDesktopFilesAreValid() throws {
        let share = repository / "packaging/share"
        #expect(
            try output(of: "desktop-file-validate", "\(share)/applications/\(Release.applicationID).desktop")
                .isEmpty)
        let data = share / "metainfo/\(Release.applicationID).metainfo.xml"
        try output(of: "appstreamcli", "validate", "--no-net", "\(data)")
        #expect(try data.text().contains("version=\"\(Release.version)\""))
    }
}
