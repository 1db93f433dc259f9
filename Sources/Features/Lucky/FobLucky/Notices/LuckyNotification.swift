import FobAccounts
import FobLinux
import FobText
import FobVault

/// All that a notification needs, since the vault may be locked when its time comes.
package struct LuckyNotification: Hashable, Sendable {
    /// When the code is current.
    package let validity: Range<UnixTime>
    package let code: String
    package let accountLabel: String
    let accountID: RecordID
    /// A kind can give its code away, so it hides with it.
    var hidesCode = false

    package var time: UnixTime { validity.lowerBound }

    package var title: String { hidesCode ? "A lucky code!" : PatternKind(of: code)?.headline ?? "" }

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
        validity: 0..<0, code: "777777", accountLabel: "This is only a test", accountID: .only)

    /// Makes `fob-agent` post the sample, and say why if it cannot.
    package static let sampleArgument = "--test-notice"

    package static func sendSample() throws {
        let agent = try Subprocess(ThisProcess.sibling("fob-agent"), sampleArgument).startWithConnection()
        guard let reply = agent.receive(within: 30) else {
            throw Failure("The desktop did not take the notification in time.")
        }
        if let error = reply["error"].string.nonBlank { throw Failure(Message(error)) }
    }
}
