import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobText

/// A WebAuthn client for security keys, and for the user's Fob vault if they have one.
///
/// Options and credentials are WebAuthn's JSON: what `PublicKeyCredential.parseCreationOptionsFromJSON` takes and
/// `toJSON()` gives. Cancelling the task withdraws any prompt and stops the key.
///
/// ```swift
/// let client = PasskeyClient { prompt in await myWindow.show(prompt) }
/// let credential = try await client.get(optionsJSON, origin: "https://example.com")
/// ```
public struct PasskeyClient: Sendable {
    /// Something to put before the user.
    public struct Prompt: Sendable {
        public let title: String
        /// Plain text, in which some words are the site's own.
        public let text: String
        /// What the user may choose besides cancelling. A prompt with none is withdrawn when its wait is over.
        public let choices: [String]
        /// Whether it asks for a PIN or passphrase.
        public let wantsSecret: Bool
    }

    public struct Answer: Sendable {
        fileprivate let answer: DialogRequest.Answer

        /// By its place in ``Prompt/choices``.
        public static func choice(_ place: Int) -> Answer { Answer(answer: .index(place)) }
        public static func secret(_ text: String) -> Answer { Answer(answer: .text(Secret(text.utf8))) }
    }

    private let ask: @Sendable (Prompt) async -> Answer?
    private let environment: Environment

    /// - Parameter ask: Shows a prompt until the user answers, cancels (`nil`), or its task is cancelled.
    public init(ask: @escaping @Sendable (Prompt) async -> Answer?) {
        self.init(environment: .current, ask: ask)
    }

    package init(environment: Environment, ask: @escaping @Sendable (Prompt) async -> Answer?) {
        (self.environment, self.ask) = (environment, ask)
    }

    /// Registers a passkey.
    ///
    /// - Parameter origin: Who is asking. You vouch for it, so never take it from a page's word.
    public func create(_ options: String, origin: String) async throws(WebAuthnError) -> String {
        try await run { try $0.create(Array(options.utf8), origin: origin) }
    }

    /// Signs in with a passkey.
    public func get(_ options: String, origin: String) async throws(WebAuthnError) -> String {
        try await run { try $0.get(Array(options.utf8), origin: origin) }
    }

    private func run(_ work: @escaping @Sendable (VaultCeremony) throws -> JSON) async throws(WebAuthnError)
        -> String
    {
        let result = await Cancellation.run { cancellation in
            Result {
                try work(
                    VaultCeremony(until: cancellation, environment: environment, agentAccess: .askOnly) {
                        await ask(Prompt($0))?.answer
                    }
                ).text
            }
            .mapError(WebAuthnError.init)
        }
        guard !Task.isCancelled else { throw WebAuthnError("AbortError", "It was cancelled.") }
        return try result.get()
    }
}

extension PasskeyClient.Prompt {
    fileprivate init(_ question: DialogRequest) {
        guard case .consent(let consent) = question.kind else {
            let choices: [String] =
                switch question.kind {
                case .choice(let options): options
                case .confirmation(let verb), .destructiveConfirmation(let verb): [verb]
                default: []
                }
            self.init(
                title: question.title, text: question.text, choices: choices,
                wantsSecret: question.kind == .password)
            return
        }
        self.init(
            title: consent.title,
            text: (consent.facts.map { "\($0.label): \($0.value)" } + [consent.text]).joined(separator: "\n"),
            choices: (consent.options.isEmpty ? [consent.confirmLabel] : consent.options)
                + consent.alternatives,
            wantsSecret: false)
    }
}

extension VaultCeremony {
    /// For the real user, who answers in dialogs.
    package init(
        until cancellation: Cancellation, environment: Environment = .current,
        agentAccess: AgentClient.Access,
        ask: @escaping @Sendable (DialogRequest) async -> DialogRequest.Answer?
    ) throws {
        let prompter = DialogPrompter(until: cancellation) { question, withdrawal in
            withdrawal.wait { await ask(question) }
        }
        self.init(
            session: try Session(
                home: DataDirectory(environment).data, environment: environment, prompter: prompter,
                agentAccess: agentAccess, isAttended: false, warn: prompter.tell),
            until: cancellation)
    }
}
