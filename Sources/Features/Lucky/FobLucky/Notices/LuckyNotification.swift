import FobAccounts
import FobLinux
import FobText
import FobVault

/// All that a notification needs, since the vault may be locked when its time comes.
package struct LuckyNotification: Hashable, Sendable {
    /// When the code is current.
    package let span: Range<UnixTime>
    package let code: String
    package let accountLabel: String
    let accountID: RecordID
    /// A kind can give its code away, so it hides with it.
    var hidesCode = false

    package var time: UnixTime { span.lowerBound }

    package var title: String { hidesCode ? "A lucky code!" : PatternKind(of: code)?.title ?? "" }

    /// Plain text, harmless on one line, but not escaped as markup.
    package var body: String {
        let (kind, label) = (
            PatternKind(of: code), accountLabel.prefix(200).description.escapingControlCharacters
        )
        guard !hidesCode else { return label }
        return "\(Code.grouped(code)) · \(label)\n"
            + "\(kind?.summary ?? ""): 1 in \((kind?.odds(length: code.count) ?? 1).withThousandsSeparators)"
    }

    package static let sample = LuckyNotification(
        span: 0..<0, code: "777777", accountLabel: "This is only a test", accountID: .only)

    /// Makes `fob-agent` post the sample, and say why if it cannot.
    package static let sampleCommand = "--test-notice"

    package static func sendSample() throws {
        let agent = try Subprocess(ThisProcess.sibling("fob-agent"), sampleCommand).startConversation()
        guard let reply = agent.receive(within: 30) else {
            throw Failure("The desktop did not take the notification in time.")
        }
        if let error = reply["error"].string.nonBlank { throw Failure(Message(error)) }
    }
}
