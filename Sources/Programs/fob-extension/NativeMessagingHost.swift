import FobCommands
import FobExtension
import FobGrants
import FobKeyAccounts
import FobLinux
import FobPasskeys
import FobPrompts
import FobSession
import FobText
import FobVault

/// Answers the extension's messages. Each reply has its request's id.
@MainActor final class NativeMessagingHost {
    /// One for all tabs, so that there is one dialog at a time.
    private let page = PageRequestHandler(
        offersBrowser: true, showNotice: { try? $0.showInAppWithoutWaiting() }
    ) {
        cancellation in
        try VaultCeremony(
            session: makeSession(until: cancellation, escape: VaultCeremony.useBrowserLabel),
            until: cancellation)
    }
    private var filling: (id: String, cancellation: Cancellation)?

    func receive(_ message: JSON) {
        let id = String(message["id"].string.prefix(100))
        let reply = { @Sendable (text: String) in
            _ = try? NativeMessage.write(["id": id, "reply": text], to: .standardOutput)
        }
        switch message["verb"].string {
        case "cancel": filling?.id == id ? filling?.cancellation.cancel() : page.cancel(id)
        case "page":
            let frame = PageRequestHandler.Frame(
                origin: message["origin"].string, ancestors: [], isActivated: message["isActivated"].isTrue,
                isInFront: message["isInFront"].isTrue)
            page.receive(message["request"].string, id: id, from: frame, reply: reply)
        case "code" where filling == nil:
            let cancellation = Cancellation()
            filling = (id, cancellation)
            runOnNewThread {
                let answer = Self.code(
                    for: message["origin"].string, isChoosing: message["isChoosing"].isTrue,
                    until: cancellation)
                Task { @MainActor in
                    self.filling = nil
                    reply(answer.text)
                }
            }
        case "code": reply((["error": "Answer Fob's dialog first."] as JSON).text)
        default: reply((["error": "Fob does not understand that message."] as JSON).text)
        }
    }

    func cancelAll() {
        page.reset()
        filling?.cancellation.cancel()
    }

    /// The extension is told the code, and nothing of the accounts.
    private nonisolated static func code(
        for origin: String, isChoosing: Bool, until cancellation: Cancellation
    ) -> JSON {
        var session: Session?
        defer { session?.finish() }
        do {
            guard let url = StrictURL(origin), url.isWeb, url.isSecureContext, let host = url.host else {
                throw Failure("Fob fills codes only into pages that use HTTPS.")
            }
            let opened = try makeSession(until: cancellation, escape: nil)
            session = opened
            let keys = SecurityKeyCodeSources(clock: opened.store.clock) {
                try? DialogRequest(.notice, "Touch Your Key", "Touch \($0.label).").showInAppWithoutWaiting()
            }
            let site = (host.isDomainName ? WebOrigin.registrableDomain(of: host) : nil) ?? host
            return [
                "code": try SiteCodeProvider(origin: url.origin, site: site, session: opened, keys: keys)
                    .code(
                        offeringAllAccounts: isChoosing)
            ]
        } catch {
            if (session?.suppliedPrompter as? DialogPrompter)?.wasDeclined != true, !cancellation.isCancelled
            {
                try? DialogRequest(.notice, "No Code Was Filled", Failure(error).fullMessage.description)
                    .showInAppWithoutWaiting()
            }
            return ["error": "Fob gave no code."]
        }
    }
}

/// - Parameter escape: A way out of the passphrase dialog, to the browser's own WebAuthn.
private func makeSession(until cancellation: Cancellation, escape: String?) throws -> Session {
    let prompter = DialogPrompter(until: cancellation) { question, withdrawal in
        var question = question
        if question.kind == .password { question.extraButtonLabel = escape }
        let answer = try question.showInApp(until: withdrawal)
        if answer == .extraButton { throw VaultCeremony.UseBrowserInstead() }
        return answer
    }
    return try Session(
        home: DataDirectory(.current).data, environment: .current, prompter: prompter, isAttended: false,
        warn: prompter.tell)
}
