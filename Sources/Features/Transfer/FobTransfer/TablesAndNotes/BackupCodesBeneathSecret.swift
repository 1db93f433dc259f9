import FobOTP
import FobText
import FobVault

/// The backup codes that someone's notes list beneath an account's secret.
struct BackupCodesBeneathSecret {
    let codes: [BackupCode]
    /// The lines that hold the codes and their label.
    let lineNumbers: [Int]

    /// Returns `nil` unless the codes are beyond doubt, and so is whose they are.
    init?(beneath secret: NoteParagraph.Line, in paragraph: [NoteParagraph.Line]) {
        // A link starts another account. Its line may be missing from the paragraph, which leaves a gap in the numbers.
        let following = zip((secret.number + 1)..., paragraph.filter { $0.number > secret.number })
            .prefix { number, line in line.number == number && !line.hasLink }.map(\.1)
            .drop { $0.isAccountField && !$0.mentionsBackupCodes }
        guard let heading = following.first, heading.mentionsBackupCodes else { return nil }

        // A longer label, such as "Mail backup codes", may name another account.
        let words = (heading.parsed.field?.name.text ?? heading.parsed.label).lowercased().split(
            separator: " ")
        guard words.count == 2, ["code", "codes"].contains(words[1]) else { return nil }

        let list = following.dropFirst().prefix { $0.parsed.field == nil }
        let text = ([heading.parsed.field?.value ?? ""] + list.map(\.text)).joined(separator: "\n")
        guard let found = try? BackupCodeList(parsing: Secret(text.utf8)), found.skippedLines.isEmpty,
            Set(found.codes.map(\.text.count)).count == 1,
            Set(found.codes.map { $0.text.withUnsafeBytes { $0.contains(where: \.isLetter) } }).count == 1
        else { return nil }
        codes = found.codes
        lineNumbers = [heading.number] + list.map(\.number)
    }
}
