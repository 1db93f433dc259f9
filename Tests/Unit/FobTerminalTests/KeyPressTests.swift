import FobTerminal
import Testing

struct KeyPressTests {
    @Test func parsesTextEscapeSequencesAndControlKeys() {
        let presses = KeyPress.parse(Array("é\u{1B}[A\u{1B}OB\u{1B}[1;5C\u{1B}[6~\u{7F}\r\u{15}\u{1B}".utf8))
        #expect(presses == [.text("é"), .up, .down, .pageDown, .backspace, .enter, .control("u"), .escape])
    }

    @Test func ignoresAltKeys() {
        #expect(KeyPress.parse(Array("\u{1B}bx".utf8)) == [.text("x")])
    }

    @Test func aPastedLineBreakIsNotEnter() {
        #expect(KeyPress.parse(Array("\u{1B}[200~vpn\n\u{1B}[201~".utf8)) == [.text("vpn")])
    }
}
