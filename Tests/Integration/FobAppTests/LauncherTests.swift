import FobAccounts
import FobCodeList
import FobLauncher
import FobLinux
import FobTestSupport
import Synchronization
import Testing

struct LauncherTests {
    @Test(arguments: [
        ("Press <Control><Alt>o", "Ctrl+Alt+O"), ("Press <Super>F5 or <Alt>x", "Super+F5"),
        ("<ctrl><alt>o drücken", "Ctrl+Alt+O"), ("Meta+Shift+O", "Meta+Shift+O"), ("Ctrl+<", "Ctrl+<"),
        ("", ""),
    ])
    func theDesktopsKeysAreMadeReadable(description: String, keys: String) {
        #expect(PickerShortcut.readable(description) == keys)
    }

    @Test(arguments: [
        (["XDG_CURRENT_DESKTOP": "ubuntu:GNOME"], Desktop.gnome), (["XDG_CURRENT_DESKTOP": "KDE"], .plasma),
        (["XDG_CURRENT_DESKTOP": "Budgie:GNOME"], .budgie),
        (["XDG_CURRENT_DESKTOP": "X-Cinnamon"], .cinnamon),
        (["SWAYSOCK": "/a", "I3SOCK": "/a"], .sway), ([:], .other),
    ])
    func theDesktopIsRecognized(variables: [String: String], desktop: Desktop) {
        #expect(Desktop(Environment { variables[$0] }) == desktop)
    }

    @Test(arguments: [
        ("GNOME", "XDG_DATA_DIRS", true), ("GNOME", "XDG_DATA_HOME", false), ("KDE", "XDG_DATA_HOME", true),
        ("sway", "XDG_DATA_DIRS", false),
    ])
    func searchNeedsItsFilesWhereTheDesktopLooks(desktop: String, variable: String, isFound: Bool) {
        let environment = Environment { _ in "/nonexistent" }
            .with(["XDG_CURRENT_DESKTOP": desktop, variable: "\(repository)/packaging/share"])
        #expect((DesktopSearch.obstacle(in: environment) == nil) == isFound)
    }

    @Test(arguments: [(UInt64?(30), 27.5, 27), (30, 28.5, 30), (nil, 29.5, 29)])
    func aCodeThatIsAboutToExpireIsWaitedOut(period: UInt64?, start: Double, end: UnixTime) throws {
        let time = Mutex(start)
        let clock = WallClock(
            read: { time.withLock(\.self) }, wait: { seconds in time.withLock { $0 += seconds } })
        try Code.waitUntilUsable(period: period, by: clock)
        #expect(clock.now == end)
    }
}
