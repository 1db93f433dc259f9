import FobAccounts
import FobLinux
import FobSession
import FobTestSupport
import Foundation
import Testing

/// dunst on a display and a bus of its own, and a record of all that it is asked.
private struct Dunst {
    let desktop: Desktop
    let environment: [String: String]
    private let running: (bus: PrivateBus, monitor: ChildProcess)
    private var service: ChildProcess?

    init() throws {
        let bus = try PrivateBus()
        desktop = try Desktop(.x11)
        environment = desktop.environment.merging(["DBUS_SESSION_BUS_ADDRESS": bus.address]) { $1 }
        running = try (
            bus,
            ChildProcess(
                ["dbus-monitor", "interface=org.freedesktop.Notifications"], environment: environment)
        )
        try start()
    }

    mutating func stop() { service = nil }

    mutating func start() throws {
        let service = try ChildProcess(
            ["dunst", "-config", "-"], environment: environment,
            input: Array("[global]\nmarkup = full\n".utf8))
        self.service = service
        try eventually("dunst: \(service.errors)") {
            try run(["dunstctl", "count"], environment: environment).status == 0 && !log.isEmpty
        }
    }

    var log: String { running.monitor.output }

    func calls(_ member: String) -> Int { log.ranges(of: "member=\(member)\n").count }

    func expect(showing count: Int) throws {
        try eventually("\(count) showing: \(log)") {
            try output(of: "dunstctl", "count", "displayed", environment: environment) == "\(count)"
        }
    }

    func click() throws { try output(of: "dunstctl", "action", "0", environment: environment) }
}

struct NotificationTests {
    private var dunst: Dunst
    private let logind: Logind
    private let user: User

    init() throws {
        (dunst, logind) = try (Dunst(), Logind())
        // A zone in which it is about noon, so that no test meets the end of a day.
        let zone = "AAA\(Int(WallClock.system.now / 3600 % 24) - 12)"
        user = try User(with: User.vpn).with(dunst.environment).with(logind.environment).with(["TZ": zone])
        try user.fob("unlock")
    }

    /// Adds an account whose lucky code begins in so many seconds, and then stays.
    private func addLucky(_ issuer: String = "Lucky", in seconds: UInt64 = 0) throws -> LuckyAccount {
        let lucky = try LuckyAccount(issuer, period: WallClock.system.now + seconds, step: 1)
        try user.fob("add", "-", input: lucky.link)
        return lucky
    }

    @Test func aClickWhileLockedCopiesNowAndCollectsAtTheNextUnlock() throws {
        #expect(try user.fob("notify", "on").errors.contains("even while the vault is locked"))
        let lucky = try addLucky("A&B <b>", in: 4)
        try user.fob("lock")
        try dunst.expect(showing: 1)
        for part in [
            "High five!", Code.grouped(lucky.code), "A&amp;B &lt;b&gt; (me)", "sound-name", "transient",
        ] {
            try eventually("\(part) in \(dunst.log)") { dunst.log.contains(part) }
        }
        try dunst.click()
        try eventually("the clipboard") { try dunst.desktop.paste() == lucky.code }
        #expect(try !user.isUnlocked())
        for file in try user.home.files() where file.status?.isFile ?? false {
            #expect(try !file.text().contains(lucky.code))
        }

        try user.fob("unlock")
        try eventually("the click to be collected") {
            try !(user.home / "device.json").text().contains("clicks")
        }
        #expect(try user.caught() == ["quints \(lucky.code) A&B <b>"] && dunst.calls("Notify") == 1)
    }

    @Test func itIsWithdrawnWhenItsCodeExpires() throws {
        try user.fob("notify", "on")
        try user.fob("config", "notifications-per-day", "1000")
        // A busy machine may sleep through one short step, and then gets another.
        try eventually("a notification") {
            let step = WallClock.system.now / 3 + 2
            try user.fob("add", "-", input: LuckyAccount("Brief \(step)", period: 3, step: step).link)
            return (try? eventually(within: 10) { dunst.calls("Notify") > 0 }) != nil
        }
        try eventually("the withdrawal: \(dunst.log)") { dunst.calls("CloseNotification") > 0 }
    }

    @Test func nothingComesUntilItIsAskedForAndMutingTakesItBack() throws {
        _ = try addLucky()
        #expect(try user.fob("notify", "test").text.contains("Sent"))
        try eventually("the test") { dunst.log.contains("only a test") }
        #expect(dunst.calls("Notify") == 1)
        try output(of: "dunstctl", "close-all", environment: dunst.environment)

        try user.fob("notify", "on")
        try dunst.expect(showing: 1)
        // With the vault locked, so that the command must lend the agent its key.
        try user.fob("lock")
        try user.fob("notify", "mute", "lucky")
        try dunst.expect(showing: 0)
        #expect(try user.fob("notify").text.contains("Muted: Lucky (me)") && !user.isUnlocked())
        try user.fob("notify", "off")
        try eventually("the agent to end") { AgentClient(home: user.home).socket.isAbsent }
        #expect(
            try user.with(["DBUS_SESSION_BUS_ADDRESS": ""]).fob("notify", "test", status: 1).errors.contains(
                "no desktop"))
    }

    @Test func aLockedScreenShowsNothing() throws {
        try user.fob("notify", "on")
        _ = try addLucky("First")
        try dunst.expect(showing: 1)
        try logind.setLockedHint(true)
        try dunst.expect(showing: 0)

        // As from another computer, which does not make the screen private.
        try user.fob("unlock")
        _ = try addLucky("Second")
        WallClock.sleep(seconds: 1.5)
        #expect(dunst.calls("Notify") == 1)
        try logind.setLockedHint(false)
        try eventually("the second: \(dunst.log)") { dunst.log.contains("Second (me)") }
    }

    @Test func aLockThatIsOnlySignalledHoldsUntilAnUnlockAtTheDesktop() throws {
        try user.fob("notify", "on")
        try logind.lock()
        try eventually("the lock") { try !user.isUnlocked() }
        try user.with(["SSH_CONNECTION": "somewhere"]).fob("unlock")
        _ = try addLucky()
        WallClock.sleep(seconds: 1.5)
        #expect(dunst.calls("Notify") == 0)
        try user.fob("unlock")
        try dunst.expect(showing: 1)
    }

    @Test func anAgentThatCannotReachTheDesktopMakesWay() throws {
        try user.fob("notify", "on")
        try AgentClient(home: user.home).socket.remove()
        try user.with(["DISPLAY": "", "DBUS_SESSION_BUS_ADDRESS": ""]).fob("unlock")
        try user.fob("config", "hide-codes", "on")
        let lucky = try addLucky()
        try user.fob("unlock")
        try eventually("a notice: \(dunst.log)") { dunst.log.contains("Lucky (me)") }
        #expect(!dunst.log.contains(Code.grouped(lucky.code)) && !dunst.log.contains("High five"))
        try user.fob("lock")
        try user.typing.fob("notify", "off")
    }

    @Test mutating func aNoticeWaitsForAServiceThatStartsLate() throws {
        try user.fob("notify", "on")
        dunst.stop()
        _ = try addLucky()
        try eventually("a try: \(dunst.log)") { dunst.calls("Notify") > 0 }
        try dunst.start()
        try dunst.expect(showing: 1)
    }
}
