import FobLinux
import FobTestSupport
import Foundation
import Testing

struct BrowserSetupTests {
    @Test func aSandboxedBrowserGetsAWarningInsteadOfAConfirmation() throws {
        var user = try User(with: User.steady)
        let home = user.scratch.path
        chmod(try user.scratch.file("bin/snap", "").description, 0o700)
        symlink("snap", "\(home)/bin/chromium")
        try (home / ".local/share/flatpak/app/org.mozilla.firefox").makeFolder()
        try (home / ".config/vivaldi").makeFolder()
        user = user.with(["HOME": "\(home)", "PATH": "\(home)/bin"])

        let installing = try user.fob("extension", "install")
        #expect(installing.output.hasPrefix("Vivaldi can now connect to Fob."))
        for report in try [installing.errors, user.fob("doctor").output] {
            #expect(report.contains("Chromium from Snap cannot start Fob"))
            #expect(
                report.contains("Firefox from Flatpak can start Fob only through xdg-native-messaging-proxy"))
        }
    }
}
