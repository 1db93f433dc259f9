import FobAccounts
import FobCodeList
import FobOTP
import FobTestSupport
import FobVault
import Testing

@testable import FobTerminal

struct LayoutTests {
    let test: TestVault
    let screen: LiveViewModel

    init() throws {
        test = try TestVault([.totp("GitHub"), .totp("図書館👩‍💻", "\u{1B}[2J\u{202E}x"), .hotp("VPN")])
        screen = try LiveViewModel(vault: test.vault) { code, timeout in "copied \(code) for \(timeout)" }
    }

    func frame(columns: Int = 90, rows: Int = 10) -> [String] {
        var layout = LiveLayout(title: "Fob")
        return layout.frame(of: screen, columns: columns, rows: rows).map { $0.rendered(styled: false) }
    }

    func code(at offset: UInt64) throws -> String {
        Code.grouped(try test.accounts()[0].generator.code(at: test.now + offset))
    }

    @Test func showsTheNextCodeOnlyNearTheEnd() throws {
        #expect(frame()[2] == " › \(try code(at: 0))  ━━━━━━━━━━━━━━━━━━ 30s  GitHub    me")
        test.advanceClock(by: 25)
        #expect(frame()[2] == " › \(try code(at: 0))  ━━━   next \(try code(at: 5))  5s  GitHub    me")
    }

    @Test func hiddenModeShowsNoCodeButStillCopies() throws {
        test.advanceClock(by: 25)
        screen.list.hidesCodes = true
        #expect(frame()[2].hasPrefix(" › ••• •••  ━━━───────────────  5s"))
        screen.copySelection()
        #expect(
            screen.statusMessage?.text == "GitHub (me): copied \(try code(at: 0).filter(\.isNumber)) for 30")
    }

    @Test func alignsWideNamesAndDisarmsEscapes() {
        #expect(frame()[3].hasSuffix(#"30s  図書館👩‍💻  \u{1b}[2J\u{202e}x"#))
    }

    @Test func fitsAnySize() {
        screen.moveSelection(by: 99)
        for (columns, rows) in [(1, 1), (2, 2), (10, 3), (30, 4), (44, 7), (72, 8), (300, 100)] {
            let lines = frame(columns: columns, rows: rows)
            #expect(lines.count <= rows && lines.contains { $0.hasPrefix(" › ") && $0.contains("VPN") })
            #expect(lines.allSatisfy { StyledLine($0).truncated(to: columns).displayWidth <= columns })
        }
    }

    @Test func anHOTPCodeIsSpentOnlyOnRequest() throws {
        screen.list.filter = "vpn"
        #expect(try frame()[2].contains("••• •••") && test.accounts()[2].generator.counter == 0)
        screen.copySelection()
        #expect(try frame()[2].contains("755 224") && test.accounts()[2].generator.counter == 1)
        test.advanceClock(by: 61)
        #expect(frame()[2].contains("••• •••"))
    }

    @Test func theSelectionFollowsItsAccountThroughOutsideChanges() throws {
        screen.moveSelection(by: 2)
        try test.vault.update { try $0.move($0.account("VPN"), .first) }
        try screen.refresh()
        #expect(screen.rows(0..<3).map(\.isSelected) == [true, false, false])
        try test.vault.update { try $0.trash($0.account("VPN"), at: 1) }
        try screen.refresh()
        screen.copySelection()
        #expect(screen.statusMessage == nil)
    }

    @Test func readsKeys() {
        let keys = KeyPress.parse(Array("é\u{1B}[A\u{1B}OB\u{1B}[1;5C\u{1B}[6~\u{7F}\r\u{15}\u{1B}".utf8))
        #expect(keys == [.text("é"), .up, .down, .pageDown, .backspace, .enter, .control("u"), .escape])
        #expect(KeyPress.parse(Array("\u{1B}b\u{1B}[200~vpn\n\u{1B}[201~".utf8)) == [.text("vpn")])
    }
}
