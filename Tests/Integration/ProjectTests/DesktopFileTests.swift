import FobLinux
import FobTestSupport
import FobText
import FobUnicode
import Testing

struct DesktopFileTests {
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
