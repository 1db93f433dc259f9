import FobAccounts
import FobLinux
import FobText
import FobVault

/// The notification of one lucky code. It is self-contained, because the vault may be locked when it is due.
package struct LuckyNotification: Hashable, Sendable {
    /// The time during which the code is current.
    package let validity: Range<UnixTime>
    package let code: String
    package let accountLabel: String
    let accountID: RecordID
    /// Whether to leave out the code. Its kind is then left out too, because a kind such as `pi` gives the code away.
    var hidesCode = false

    package var time: UnixTime { validity.lowerBound }

    package var title: String { visibleKind?.headline ?? "A lucky code!" }

    /// Plain text, in which the account's control characters are escaped but markup is not.
    package var body: String {
        let account = String(accountLabel.prefix(200)).escapingControlCharacters
        guard let kind = visibleKind else { return "\(account) has a lucky code right now." }
        let odds = (kind.odds(length: code.count) ?? 1).withThousandsSeparators
        return """
            \(Code.grouped(code)) · \(account)
            \(kind.summary). The odds are 1 in \(odds).
            """
    }

    private var visibleKind: PatternKind? { hidesCode ? nil : PatternKind(of: code) }
}

extension LuckyNotification {
    /// The test notification.
    package static let sample = LuckyNotification(
        validity: 0..<0, code: "777777", accountLabel: "This is only a test", accountID: .only)

    /// The argument that makes `fob-agent` post ``sample`` and report the result.
    package static let sampleArgument = "--test-notice"

    package static func sendSample() throws {
        let agent = try Subprocess(.agent, sampleArgument).startWithConnection()
        guard let reply = agent.receive(within: 30) else {
            throw Failure("The desktop did not accept the notification in time.")
        }
        if let error = reply["error"].string.nonBlank { throw Failure(Message(error)) }
    }
}
