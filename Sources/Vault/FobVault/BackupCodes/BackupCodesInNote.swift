import FobOTP
import FobText
import FobUnicode

/// Backup codes that a user keeps in an account's note, where anyone at the unlocked computer can read them.
package struct BackupCodesInNote: Sendable {
    package let codes: [BackupCode]
    /// The note without the codes.
    package let remainingNote: String

    /// Returns `nil` unless the note clearly has backup codes: it says so, or it has a list of similar codes.
    package init?(_ note: String) {
        let lines = TextFile.lines(note)
        guard !note.isEmpty,
            let list = try? BackupCodeList(parsing: Secret(lines.joined(separator: "\n").utf8))
        else { return nil }
        let withDigits = list.codes.count { $0.text.slice.contains(where: \.isDigit) }
        let haveOneLength = Set(list.codes.map(\.identity.length)).count == 1
        let isLikely = Self.mentionsBackupCodes(note) || list.codes.count >= 4
        guard haveOneLength, 2 * withDigits > list.codes.count, isLikely else { return nil }
        codes = list.codes
        let skipped = Set(list.skippedLines)
        remainingNote =
            zip(1..., lines).compactMap { number, line in
                skipped.contains(number) || line.nonBlank == nil
                    ? line : Self.rest(of: line, without: list.codes)
            }.joined(separator: "\n").trimmed
    }

    /// What a line says besides its codes, or `nil` if that is only their numbers, bullets and marks.
    private static func rest(of line: String, without codes: [BackupCode]) -> String? {
        // The codes were read from normalized text, so only that is sure to contain them.
        let normalized = Secret(line.utf8).nfkcNormalized?.revealText() ?? line
        let rest = codes.reduce(normalized) { $0.replacing($1.text.revealText(), with: "") }
        let words = rest.lowercased().split { !$0.isLetter && !$0.isNumber }
        let hasOwnWords = words.contains { word in
            let isPosition = word.count <= 2 && word.allSatisfy(\.isNumber)
            return !isPosition && !["code", "used", "already"].contains(word)
        }
        return hasOwnWords ? rest.trimmed : nil
    }

    /// Whether a text, such as the name of a field, speaks of backup codes.
    package static func mentionsBackupCodes(_ text: String) -> Bool {
        let letters = text.lowercased().filter(\.isLetter)
        return ["backup", "recovery", "scratch", "emergency", "rescue"].contains {
            letters.contains($0 + "code")
        }
    }
}

extension Records {
    /// Turns the codes in an account's note into backup codes, and returns how many there were.
    @discardableResult
    package mutating func moveBackupCodesOutOfNote(of account: Account) throws -> Int {
        let account = try refreshed(account)
        guard let found = BackupCodesInNote(account.note) else {
            throw Failure(
                "The note of \(account.label) has no list of backup codes.", code: .unreadableBackupCodes)
        }
        try addBackupCodes(found.codes, to: .account(account))
        var details = account.details
        details.note = found.remainingNote
        change(account) { $0.setDetails(details, replacingNote: true) }
        return found.codes.count
    }
}
