import FobAccounts
import FobCodeList
import FobOTP
import FobTestSupport
import FobText
import FobVault
import Testing

@testable import FobTerminal

private struct SampleRemedy: CommandLineRemedy {
    let advice = "Try something else."
    let commandLineAdvice = "Run 'fob sample'."
}

struct LiveViewTests {
    let test: TestVault
    let model: LiveViewModel

    init() throws {
        test = try TestVault([.totp("GitHub"), .totp("図書館👩‍💻", "\u{1B}[2J\u{202E}x"), .hotp("VPN")])
        model = try LiveViewModel(vault: test.vault) { code, timeout in "copied \(code) for \(timeout)" }
    }

    func frame(columns: Int = 90, rows: Int = 10) -> [String] {
        var layout = LiveLayout(title: "Fob")
        return layout.frame(of: model, columns: columns, rows: rows).map { $0.rendered(styled: false) }
    }

    func code(at offset: UInt64) throws -> String {
        Code.grouped(try test.accounts()[0].generator.code(at: test.now + offset))
    }

    @Test func showsTheNextCodeOnlyNearTheEnd() throws {
        #expect(frame(columns: 37)[1] == " ━━━━━━━━━━━━ 30s")
        #expect(frame()[2].hasPrefix(" › \(try code(at: 0))  GitHub    me"))
        test.advanceClock(by: 25)
        #expect(frame(columns: 37)[1] == " ━━────────── 5s   next \(try code(at: 5))")
    }

    @Test func eightyColumnsHaveOneBarAndWholeNames() throws {
        try test.add(.sixty())
        try model.refresh()
        let lines = frame(columns: 80, rows: 70)
        #expect(lines.count { $0.contains("━") } == 1)
        #expect(lines.contains { $0.contains("Amazon Web Services") && $0.contains("root@example-billing") })
        #expect(lines.allSatisfy { StyledLine($0).displayWidth <= 80 })
    }

    @Test func aLongNameTakesTheRoomOfItsTags() throws {
        let name = "firstname.lastname@graduate-school.example.edu"
        try test.add([.totp("University", name, tags: ["a rather long tag"])])
        try model.refresh()
        #expect(frame(columns: 80)[5].contains(name))
    }

    @Test func aRowWithAnotherPeriodShowsItsOwnTime() throws {
        try test.add([
            AccountDetails(issuer: "Bank", name: "me", generator: .totp(secret: .random(), period: 15))
        ])
        try model.refresh()
        #expect(frame()[5].hasSuffix("15s"))
    }

    @Test func hiddenModeShowsNoCodeButStillCopies() throws {
        test.advanceClock(by: 25)
        model.list.hidesCodes = true
        #expect(frame()[2].hasPrefix(" › ••• •••"))
        #expect(!frame()[1].contains("next"))
        model.copySelection()
        #expect(
            model.statusMessage?.message.commandLineText
                == "GitHub (me): copied \(try code(at: 0).filter(\.isNumber)) for 30")
    }

    @Test func alignsWideNamesAndEscapesControlCharacters() {
        #expect(frame()[3].hasSuffix(#"  図書館👩‍💻  \u{1b}[2J\u{202e}x"#))
    }

    @Test func anErrorNamesTheCommandThatRemediesIt() throws {
        let model = try LiveViewModel(vault: test.vault) { _, _ in
            throw Failure("It failed.", remedy: SampleRemedy())
        }
        model.copySelection()
        var layout = LiveLayout(title: "Fob")
        let footer = layout.frame(of: model, columns: 90, rows: 10).last
        #expect(footer == StyledLine(" It failed. Run 'fob sample'.", .error))
    }

    @Test func fitsAnySize() {
        model.moveSelection(by: 99)
        for (columns, rows) in [(1, 1), (2, 2), (10, 3), (30, 4), (44, 7), (72, 8), (300, 100)] {
            let lines = frame(columns: columns, rows: rows)
            #expect(lines.count <= rows)
            #expect(lines.contains { $0.hasPrefix(" › ") && $0.contains("VPN") })
            #expect(lines.allSatisfy { StyledLine($0).truncated(to: columns).displayWidth <= columns })
        }
    }

    @Test func anHOTPCounterAdvancesOnlyOnRequest() throws {
        model.list.filter = "vpn"
        #expect(frame()[2].contains("••• •••"))
        #expect(try test.accounts()[2].generator.counter == 0)
        model.copySelection()
        #expect(frame()[2].contains("755 224"))
        #expect(try test.accounts()[2].generator.counter == 1)
        test.advanceClock(by: 61)
        #expect(frame()[2].contains("••• •••"))
    }

    @Test func theSelectionFollowsItsAccountThroughOutsideChanges() throws {
        model.moveSelection(by: 2)
        try test.vault.update { try $0.move($0.account("VPN"), .first) }
        try model.refresh()
        #expect(model.rows(0..<3).map(\.isSelected) == [true, false, false])
        try test.vault.update { try $0.trash($0.account("VPN"), at: 1) }
        try model.refresh()
        model.copySelection()
        #expect(model.statusMessage == nil)
    }
}
