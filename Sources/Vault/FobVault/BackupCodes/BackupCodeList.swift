import FobOTP
import FobText
import FobUnicode

/// The backup codes in a text that a site gave out, with any headings, numbers and columns around them.
///
/// An error names a line by its number and never quotes it, because the line may be a code.
package struct BackupCodeList: Sendable {
    package let codes: [BackupCode]
    /// The numbers, from 1, of the lines that have text but no code.
    package let skippedLines: [Int]

    package static let sizeLimit = 65_536

    /// With this many codes of one length, a code of another length is suspect.
    private static let regularCount = 5

    /// - Parameter contents: Pasted text, or a text file in any of the encodings of ``TextFile``.
    package init(parsing contents: Secret) throws {
        let lines = try Self.lines(of: contents).map(BackupCodeLine.init)
        if let line = lines.first(where: \.hasUnclearGroups) {
            throw Self.failure("Line \(line.number) could be one code or several.", .putOneOnEachLine)
        }
        let found = try Self.chooseCodes(in: lines)
        guard !found.isEmpty else { throw Self.failure("No backup codes were found.", .putOneOnEachLine) }

        // A list in two columns is numbered down each column.
        let positions = Set(found.compactMap(\.position))
        let ordered =
            positions.count == found.count ? found.sorted { $0.position ?? 0 < $1.position ?? 0 } : found
        let linesWithCodes = Set(found.map(\.line))
        try self.init(
            ordered.map(\.code), skipping: lines.map(\.number).filter { !linesWithCodes.contains($0) })
    }

    /// Takes each line that is not blank as one code, exactly as it is written.
    package init(eachLineOf contents: Secret) throws {
        let codes = try Self.lines(of: contents).map { number, text in
            guard let code = BackupCode(text.secret) else {
                throw Self.failure("Line \(number) cannot be a backup code.", .putOneOnEachLine)
            }
            return code
        }
        try self.init(codes, skipping: [])
    }

    private init(_ codes: [BackupCode], skipping skippedLines: [Int]) throws {
        self.codes = codes.withoutRepeats
        self.skippedLines = skippedLines
        guard self.codes.count <= BackupCode.countLimit else {
            throw Failure(
                "The text has more than \(BackupCode.countLimit) codes, the limit.", code: .limitExceeded,
                remedy: CommonRemedy.shorten)
        }
    }

    /// What was understood, without any code: `Found 10 backup codes of 8 characters, and skipped 4 other lines.`
    package var summary: String {
        let lengths = Set(codes.map(\.identity.length))
        let size =
            lengths.count == 1 ? lengths.map { " of \($0) characters" }.joined() : " of different lengths"
        let found = plural(
            codes.count, one: "Found 1 backup code\(size)", other: "Found \(codes.count) backup codes\(size)")
        guard !skippedLines.isEmpty else { return "\(found)." }
        return plural(
            skippedLines.count, one: "\(found), and skipped 1 other line.",
            other: "\(found), and skipped \(skippedLines.count) other lines.")
    }

    /// The lines that are not blank, trimmed and numbered from 1.
    private static func lines(of contents: Secret) throws -> [(number: Int, text: SecretSlice)] {
        guard contents.count <= sizeLimit else {
            throw Failure(
                "The text is too long to be a list of backup codes.", code: .limitExceeded,
                remedy: CommonRemedy.shorten)
        }
        guard TextFile.isText(contents), let text = TextFile.utf8(contents).nfkcNormalized?.slice else {
            throw failure("That is not text, so no backup codes can be read from it.", .putOneOnEachLine)
        }
        let lineEnding: UInt8 = text.contains(0x0A) ? 0x0A : 0x0D
        guard !text.trimmed.isEmpty else {
            throw Failure(
                "No backup codes were given.", code: .unreadableBackupCodes, remedy: CommonRemedy.tryAgain)
        }
        return text.split(separator: lineEnding, omittingEmptySubsequences: false).enumerated()
            .map { (number: $0 + 1, text: $1.trimmed) }.filter { !$0.text.isEmpty }
    }

    /// Tells the codes from the words that only look like them, by comparing each with the rest.
    private static func chooseCodes(in lines: [BackupCodeLine]) throws -> [BackupCodeLine.Candidate] {
        let candidates = lines.flatMap(\.candidates)
        let prose = lines.filter(\.candidates.isEmpty)
        let counts = Dictionary(candidates.map { ($0.length, 1) }, uniquingKeysWith: +)
        let chosen: [BackupCodeLine.Candidate]
        if let usual = counts.first(where: { $1 >= regularCount && 2 * $1 > candidates.count })?.key {
            if let odd = candidates.first(where: { $0.hasDigit && $0.length != usual }) {
                throw failure(
                    "Line \(odd.line) looks like a code, but not like the others.", .removeLineOrAddSeparately
                )
            }
            chosen = candidates.filter { $0.length == usual }
        } else {
            // Among sentences, a lone word without a digit is more likely a heading than a code.
            chosen = candidates.filter { prose.isEmpty || $0.hasDigit || counts[$0.length] != 1 }
        }

        let inProse = prose.flatMap(\.codesAmongWords)
        guard !chosen.isEmpty else {
            // A site that gives one long code puts it in a sentence.
            let long = inProse.filter { $0.length >= 16 }
            return long.count == 1 ? long : []
        }
        let lengths = Set(chosen.map(\.length))
        if let stray = inProse.first(where: { lengths.contains($0.length) }) {
            throw failure("Line \(stray.line) seems to have a code among other text.", .putOneOnEachLine)
        }
        // A code in mixed case can look like a capitalized word by chance.
        let haveMixedCase = chosen.contains(where: \.hasMixedCase)
        if haveMixedCase, let line = prose.first(where: { !lengths.isDisjoint(with: $0.cellLengths) }) {
            throw failure("Line \(line.number) could be a code or a heading.", .removeLineOrAddSeparately)
        }
        return chosen
    }

    private static func failure(_ message: Message, _ remedy: BackupCodeRemedy) -> Failure {
        Failure(message, code: .unreadableBackupCodes, remedy: remedy)
    }
}

extension SecretSlice {
    var trimmed: SecretSlice {
        var text = drop { $0 <= 0x20 }
        while let last = text.last, last <= 0x20 { text = text.dropLast() }
        return text
    }
}
