import FobOTP
import FobTestSupport
import FobText
import FobVault
import Testing

struct BackupCodeListTests {
    private func codes(_ text: String) throws -> [String] {
        try BackupCodeList(parsing: Secret(text.utf8)).codes.texts
    }

    private let five = ["a1b2c-3d4e5", "f6a7b-8c9d0", "abcde-fabcd", "11111-22222", "0a0a0-b1b1b"]

    @Test func numberedColumnsAreReadInTheirOrder() throws {
        let text = """
            SAVE YOUR BACKUP CODES
            Keep these backup codes somewhere safe but accessible.

            1. 1111 0001\t\t 4. 4444 0004
            2. ALREADY USED    5. 5555 0005
            3. 3333 0003 6. 6666 0006

            (me1985@example.com)

            * You can only use each backup code once.
            * Need more? Visit https://example.com/2sv
            * These codes were generated on: Jan 5, 2027.
            """
        let list = try BackupCodeList(parsing: Secret(text.utf8))
        #expect(list.codes.texts == ["1111 0001", "3333 0003", "4444 0004", "5555 0005", "6666 0006"])
        #expect(list.skippedLines == [1, 2, 8, 10, 11, 12])
        #expect(list.summary == "Found 5 backup codes of 8 characters, and skipped 6 other lines.")
    }

    @Test(arguments: [
        "\n", "\r\n", "\r", " ", ", ", "\t", ";", "\n\n", "\u{A0}", "\n• ", "\n- [ ] ", "\",\n\"",
    ])
    func anySeparatorWorks(separator: String) throws {
        #expect(try codes(five.joined(separator: separator)) == five)
    }

    @Test(arguments: [
        "Recovery", "github", "GitHub recovery codes", "2027-01-05", "Коды восстановления", "=====",
        "keep them safe",
    ])
    func aHeadingIsNotACode(heading: String) throws {
        #expect(try codes(([heading] + five).joined(separator: "\n")) == five)
    }

    @Test(arguments: [
        (
            "These are your codes for me@example.com. Keep them safe!\n\n* abcd-ef12\n* ghij-klmn (used)",
            ["abcd-ef12", "ghij-klmn!"]
        ),
        ("1\nq7w8e9r0\n2\nasdfghjk", ["q7w8e9r0", "asdfghjk"]),
        ("Your new code is AB1CD-EF2GH-IJ3KL-MN4OP-QR5ST.", ["AB1CD-EF2GH-IJ3KL-MN4OP-QR5ST"]),
        ("Recovery code: R12345", ["R12345"]),
        ("Code 1: 123 456 789\nCode 2: 987 654 321", ["123 456 789", "987 654 321"]),
        ("1) 1234 5678 9012 3456", ["1234 5678 9012 3456"]),
        ("abcd efgh ijkl", ["abcd efgh ijkl"]),
        ("first-code\nanother-code-2", ["first-code", "another-code-2"]),
        ("1234 5678\n1234-5678\n12345678", ["1234 5678"]),
        ("00123456\n00000001", ["00123456", "00000001"]),
    ])
    func theUsualListsAreUnderstood(text: String, expected: [String]) throws {
        #expect(try codes(text) == expected)
    }

    @Test func aFileFromWindowsIsRead() throws {
        let text = "\u{FEFF}" + five.joined(separator: "\r\n")
        let utf16 = text.utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }
        #expect(try codes(text) == five)
        #expect(try BackupCodeList(parsing: Secret(utf16)).codes.texts == five)
    }

    @Test(arguments: [
        ("1111 2222 3333 4444", "Line 1 could be one code or several."),
        ("FIVE\nme1985", "Line 6 looks like a code, but not like the others."),
        ("FIVE\n9f9f9-8e8e8 was used on Monday", "Line 6 seems to have a code among other text."),
        ("Nothing to see here.", "No backup codes were found."), (" \n", "No backup codes were given."),
        ("aB3dE6gH\nQwertzui", "Line 2 could be a code or a heading."),
        ("\u{0}\u{1}\u{2}\u{3}\u{4}", "That is not text"),
    ])
    func whatIsAmbiguousIsRefusedWithoutQuotingIt(text: String, start: String) throws {
        let message = errorMessage { try codes(text.replacing("FIVE", with: five.joined(separator: "\n"))) }
        #expect(message?.hasPrefix(start) == true, "\(message ?? "")")
    }

    @Test func exactLinesAreTakenAsTheyAre() throws {
        let list = try BackupCodeList(eachLineOf: Secret(" 1111 2222 3333 4444 \n\nWord.x$\n".utf8))
        #expect(list.codes.texts == ["1111 2222 3333 4444", "Word.x$"])
    }

    @Test func damagedTextNeverCrashesAndWhatIsReadCanBeStored() throws {
        var random = SeededRandom(1)
        let pieces = [
            "1.", "12", " ", "  ", "\n", "\t", "(used)", "code:", "#", "-", ".", "ab12", "1234", "é",
            "\u{1B}", ",",
        ]
        for _ in 0..<500 {
            let text = (0..<random.number(0...12)).map { _ in random.pick(pieces) }.joined()
            let codes = (try? BackupCodeList(parsing: Secret(text.utf8)).codes) ?? []
            #expect(try Records([.totp("A").with(backupCodes: codes)]).backupCodeTexts("A") == codes.texts)
        }
    }

    @Test func tooManyCodesAreRefused() {
        let text = (1000...1300).map(String.init).joined(separator: "\n")
        #expect(thrownFailure { try codes(text) }?.code == .limitExceeded)
    }

    @Test(arguments: 0..<3)
    func randomCodesComeBackWhateverSurroundsThem(seed: Int) throws {
        var random = SeededRandom(seed)
        for _ in 0..<40 {
            let alphabet = Array(
                random.pick(["0123456789", "0123456789abcdef", "23456789ABCDEFGHJKMNPQRSTVWXYZ"]))
            let (groups, size, joiner) = random.pick([
                (1, 8, ""), (1, 16, ""), (2, 4, " "), (2, 5, "-"), (3, 4, "-"),
            ])
            let expected = (0..<random.number(5...16)).map { _ in
                (0..<groups).map { _ in String((0..<size).map { _ in random.pick(alphabet) }) }.joined(
                    separator: joiner)
            }
            let marker = random.pick(["", "* ", "N. ", "N) ", "  "])
            let lines = expected.enumerated().map { marker.replacing("N", with: String($0 + 1)) + $1 }
            let text =
                random.pick(["", "Your backup codes\n\n"])
                + lines.joined(separator: random.pick(["\n", "\r\n", "\t"]))
            #expect(try codes(text) == expected)
        }
    }

    @Test(arguments: [
        "", "PIN 1234", "12345678", "Customer number\n12345678\nPhone\n5550100",
        "red\nblue\npink\ngray\nteal",
    ])
    func anOrdinaryNoteHasNoBackupCodes(note: String) {
        #expect(BackupCodesInNote(note) == nil)
    }

    @Test(arguments: [
        ("PIN 4821, and the recovery code: abcd-1234", "PIN 4821, and the recovery code:"),
        ("Backup codes\n1. 1111 2222 (used)\nCode 2: 3333 4444", "Backup codes"),
        ("11111111\n22222222\n33333333\n44444444\n55555555, swordfish", ", swordfish"),
    ])
    func wordsOnTheLineOfACodeStayInTheNote(note: String, remaining: String) {
        #expect(BackupCodesInNote(note)?.remainingNote == remaining)
    }

    @Test func codesMoveOutOfANoteAndTheRestStays() throws {
        var details = try AccountDetails.totp("A")
        details.note = "Ask Support first.\n\nRecovery codes:\n1111-2222\n3333-4444"
        var records = try Records([details])
        #expect(try records.moveBackupCodesOutOfNote(of: records.account("A")) == 2)
        #expect(try records.account("A").note == "Ask Support first.\n\nRecovery codes:")
        #expect(try records.backupCodeTexts("A") == ["1111-2222", "3333-4444"])
    }
}
