import FobLinux
import FobTestSupport
import FobText
import Testing

struct ExtensionPackageTests {
    @Test func thePackagesFollowTheRulesOfTheStores() throws {
        let script = repository / "Tests/Support/Peers/check_extension_packages.py"
        #expect(
            try output(of: "/usr/bin/python3", "-B", "\(script)").contains("Fob \(Release.version) is ready"))
    }
}
