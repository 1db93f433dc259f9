import FobOTP
import FobPrompts

extension PasskeyClient {
    /// A question or an instruction for the user.
    public struct Prompt: Equatable, Sendable {
        /// A short heading.
        public let title: String
        /// Plain text. The site chose some of its words, so do not interpret it as markup.
        public let text: String
        /// What the user may choose besides canceling.
        ///
        /// A prompt that has no choices and wants no secret is an instruction, such as to touch a key. Show it until
        /// its task is canceled.
        public let choices: [String]
        /// Whether it asks for a PIN or a passphrase.
        public let wantsSecret: Bool

        /// Creates a prompt, for testing or previewing the interface that shows it.
        public init(title: String, text: String = "", choices: [String] = [], wantsSecret: Bool = false) {
            self.title = title
            self.text = text
            self.choices = choices
            self.wantsSecret = wantsSecret
        }
    }

    /// The user's answer to a ``Prompt``.
    public struct Answer: Equatable, Sendable {
        let dialogAnswer: DialogRequest.Answer

        /// The user chose the item at this index of ``PasskeyClient/Prompt/choices``.
        public static func choice(_ place: Int) -> Answer { Answer(dialogAnswer: .index(place)) }

        /// The user typed this PIN or passphrase.
        public static func secret(_ text: String) -> Answer { Answer(dialogAnswer: .text(Secret(text.utf8))) }
    }
}

extension PasskeyClient.Prompt {
    init(_ request: DialogRequest) {
        switch request.kind {
        case .consent(let consent):
            let lines = consent.facts.map { "\($0.label): \($0.value)" } + [consent.text]
            let approvals = consent.options.isEmpty ? [consent.confirmLabel] : consent.options.map(\.label)
            self.init(
                title: consent.title, text: lines.joined(separator: "\n"),
                choices: approvals + consent.alternatives)
        case .choice(let options):
            self.init(title: request.title, text: request.text, choices: options)
        case .confirmation(let label), .destructiveConfirmation(let label):
            self.init(title: request.title, text: request.text, choices: [label])
        case .password:
            self.init(title: request.title, text: request.text, wantsSecret: true)
        case .notice, .progress:
            self.init(title: request.title, text: request.text)
        }
    }
}
