import FobSession
import FobText
import FobVault

// Earlier forms of these calls, which go once no caller uses them.

private struct FixedAdvice: Remedy { let advice: String }

extension Session {
    package func choose(_ noun: String, among lines: [String], advice: String) throws -> Int {
        try choose(
            among: lines, ambiguity: "\(lines.count) \(noun)s match.", noneChosen: "No \(noun) was chosen.",
            remedy: FixedAdvice(advice: advice))
    }

    package func find(_ query: Query, among passkeys: [Passkey], advice: String) throws -> Passkey {
        try find(query, among: passkeys, remedy: FixedAdvice(advice: advice))
    }
}

extension AddResult {
    package var verb: String { String(summary(accountLabel: "").dropLast()) }

    package func remarks(on entry: AccountDetails, as account: Account, among accounts: [Account]) -> [(
        text: String, advice: String?
    )] {
        warnings(for: entry, storedAs: account, among: accounts).map { ($0.description, nil) }
    }
}
