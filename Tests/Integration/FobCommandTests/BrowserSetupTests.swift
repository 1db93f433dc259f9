import FobLinux
import FobTestSupport
import FobText
import Foundation
import Testing

/// The browsers here are files in a throwaway home folder. A copy of the shell plays the program that starts the host.
struct BrowserSetupTests {
    let user: User
    let home: Path
    let variables: [String: String]

    init() throws {
        let plain = try User(with: User.steady)
        home = plain.scratch.path
        variables = [
            "HOME": "\(home)", "PATH": "\(home)/bin", "XDG_DATA_DIRS": "\(home)/share",
            "FLATPAK_SYSTEM_DIR": "\(home)/flatpak", "FOB_HOME": "\(plain.home)",
        ]
        user = plain.with(variables)
    }

    func addProgram(_ name: String, _ text: String = "") throws {
        chmod(try user.scratch.file("bin/\(name)", text).description, 0o700)
    }

    func addFlatpak(_ id: String) throws { try (home / ".local/share/flatpak/app" / id).makeFolder() }

    func allow(_ id: String, toTalkTo service: String, policy: String = "talk") throws {
        _ = try user.scratch.file(
            ".local/share/flatpak/overrides/\(id)", "[Session Bus Policy]\n\(service)=\(policy)\n")
    }

    func states() throws -> [String] {
        let json = try JSON(parsing: Array(user.fob("extension", "status", "--json").output.utf8))
        return json["browsers"].items.map {
            "\($0["name"].string) \($0["packaging"].string): \($0["state"].string)"
        }
    }

    /// Sends the extension's greeting to the host that `manifest` names, from a process with that executable.
    func greet(from executable: String, through manifest: String, claiming name: String = "") throws {
        let registration = try JSON(parsing: Array((home / manifest / "app.fob.fob.json").text().utf8))
        let caller = registration["allowed_origins"].items.first?.string ?? "manifest fob@fob.invalid"
        let body = Array((["verb": "hello", "browser": name] as JSON).text.utf8)
        try (home / "greeting").replace(with: withUnsafeBytes(of: UInt32(body.count)) { Array($0) } + body)
        try (home / executable).parent.makeFolder()
        try output(of: "cp", "/bin/dash", "\(home / executable)")
        let command = "'\(registration["path"].string)' \(caller) < '\(home)/greeting'; exit $?"
        let result = try ChildProcess(["\(home / executable)", "-c", command], environment: variables).wait(
            seconds: 60)
        #expect(result.status == 0)
    }

    @Test func onlyTheBrowserThatGreetedFobWorks() throws {
        try addProgram("firefox")
        try addProgram("google-chrome-stable")
        for profile in [".librewolf", ".config/zen", ".config/chromium"] { try (home / profile).makeFolder() }
        #expect(try user.fob("extension", "install").output.contains("LibreWolf: Connected, but"))
        #expect((home / ".zen").isAbsent)
        #expect(try user.fob("doctor").output.contains("fob extension status"))

        try greet(
            from: "opt/librewolf/librewolf", through: ".librewolf/native-messaging-hosts", claiming: "Firefox"
        )
        try greet(from: "lib/chromium/chrome", through: ".config/chromium/NativeMessagingHosts")
        try greet(
            from: "opt/unknown/browser", through: ".mozilla/native-messaging-hosts", claiming: "Firefox")
        #expect(
            try states() == [
                "Firefox native: waiting", "LibreWolf native: working", "Zen native: waiting",
                "Chromium native: working", "Chrome native: waiting",
            ])
        let report = try user.fob("doctor").output
        #expect(report.contains("LibreWolf: Works.") && !report.contains("fob extension status"))

        _ = try user.fob("extension", "uninstall")
        #expect(try states().allSatisfy { $0.hasSuffix("not connected") })
    }

    @Test func sandboxedFirefoxGetsItsOwnStepsAndIsKnownByItsRelay() throws {
        try addProgram("snap")
        for name in ["firefox", "chromium"] { symlink("snap", "\(home)/bin/\(name)") }
        try addFlatpak("org.mozilla.firefox")
        let proxy = "org.freedesktop.NativeMessagingProxy"
        let steps = [
            "Install xdg-native-messaging-proxy",
            "flatpak override --user --talk-name=\(proxy) org.mozilla.firefox",
        ]
        let before = try user.fob("extension", "install").output
        for text in steps + [
            "WebExtensions portal", "Chromium from Snap: Its sandbox has no way to start Fob.",
        ] {
            #expect(before.contains(text))
        }
        #expect((home / ".local/share/flatpak/overrides").isAbsent && (home / ".config/chromium").isAbsent)

        _ = try user.scratch.file("share/dbus-1/services/\(proxy).service", "")
        try allow("org.mozilla.firefox", toTalkTo: proxy)
        let after = try user.fob("extension", "status").output
        #expect(!steps.contains(where: after.contains))
        try greet(from: "libexec/xdg-native-messaging-proxy", through: ".mozilla/native-messaging-hosts")
        #expect(
            try states() == [
                "Firefox snap: waiting", "Firefox flatpak: working", "Chromium snap: unsupported",
            ])
        try greet(from: "libexec/xdg-desktop-portal", through: ".mozilla/native-messaging-hosts")
        try allow("org.mozilla.firefox", toTalkTo: proxy, policy: "none")
        #expect(
            try states() == [
                "Firefox snap: working", "Firefox flatpak: waiting", "Chromium snap: unsupported",
            ])
    }

    @Test func aFlatpakOfChromeGetsALauncherButNoPermission() throws {
        try addFlatpak("com.google.Chrome")
        let sandbox = ".var/app/com.google.Chrome"
        let steps = try user.fob("extension", "install").output
        #expect(steps.contains("its sandbox would no longer protect you"))
        #expect(steps.contains("\(home)/\(sandbox)/data/fob/extension"))
        try allow("com.google.Chrome", toTalkTo: "org.freedesktop.Flatpak")
        try addProgram("flatpak-spawn", "#!/bin/sh\nexport \"${3#--env=}\"; shift 3; exec \"$@\"")
        try greet(from: "app/chrome", through: "\(sandbox)/config/google-chrome/NativeMessagingHosts")
        #expect(try states() == ["Chrome flatpak: working"])

        // The browser can write in its own folder, and Fob must not write elsewhere for it.
        let launcher = home / sandbox / "data/fob/start-fob"
        let outside = try user.scratch.file("notes", "mine")
        try launcher.remove()
        symlink(outside.description, launcher.description)
        #expect(try states() == ["Chrome flatpak: outdated"])
        #expect(try user.fob("extension", "install", status: 1).errors.contains("is a link"))
        _ = try user.fob("extension", "uninstall")
        #expect(try outside.text() == "mine")
        #expect(launcher.parent.isAbsent)
    }
}
