import FobLinux
import FobPrompts
import FobText
import FobVault

/// Keeps links, which any web page can open, from wearing the user down with prompts.
///
/// It lets one through at a time, and after a refusal none for a while, whoever asks: names cost nothing.
package struct PromptRateLimiter {
    private let store: VaultStore

    package static let closed = Failure(
        "Another request is waiting for an answer, or the last was not agreed to. Try again later: 15 minutes at most.",
        code: .promptsPaused
    )
    package static let unanswered = Failure("Nobody answered in time. Try again.", code: .promptTimedOut)

    /// Seconds of quiet after each refusal in a row. The row ends when the last of these has passed unused.
    private static let pauses: [UInt64] = [5, 15, 60, 300, 900]

    package init(_ session: Session) { store = session.store }

    /// The chosen place, or `nil` if the user refuses. The gate stays shut during `proceed`, which may ask more.
    package func ask(_ consent: ConsentRequest, of user: any Prompter, proceed: () throws -> Void = {}) throws
        -> Int?
    {
        try withPromptLock {
            // It counts as refused until it is agreed to, however this process ends.
            guard let refusals = try pause("prompt-pause") else { throw Self.closed }
            var isAgreed = false
            defer { try? setPause("prompt-pause", refusals: isAgreed ? 0 : refusals) }
            let start = WallClock.uptime
            guard let place = try user.ask(consent) else {
                guard WallClock.uptime - start < Double(consent.timeout) else { throw Self.unanswered }
                return nil
            }
            try proceed()
            isAgreed = true
            try setPause("message-pause", refusals: 0)
            return place
        }
    }

    /// Whether a message may be shown now. Messages have pauses of their own, so they keep no prompt away.
    package func admitsMessage() -> Bool { (try? withPromptLock { try pause("message-pause") }) != nil }

    /// Waits until the prompt that is up has been answered. Only a few may wait, or a flood would fill the memory.
    fileprivate func awaitTurn() {
        _ = (1...4).first { seat in
            (try? (store.folder / "run" / "waiting-\(seat).lock").withLock(timeout: 0) {
                _ = try? withPromptLock(timeout: 180) {}
            }) != nil
        }
    }

    private func withPromptLock<Value>(timeout: Double = 0, _ body: () throws -> Value) throws -> Value {
        let lock = store.folder / "run" / "prompt.lock"
        try lock.parent.makeFolder()
        return try lock.withLock(timeout: timeout, ifHeld: Self.closed, body)
    }

    /// Begins the next pause and gives its number, or `nil` if one is under way.
    private func pause(_ name: String) throws -> Int? {
        let numbers = (DeviceState(in: store.folder)[text: name] ?? "").split(separator: " ").compactMap {
            UInt64($0)
        }
        var refusals = 0
        // A clock that was set back ends the pause.
        if numbers.count == 2, numbers[1] <= store.clock.now {
            let (count, elapsed) = (Int(clamping: numbers[0]), store.clock.now - numbers[1])
            let length = Self.pauses.prefix(count).last ?? 0
            guard elapsed >= length else { return nil }
            if elapsed - length < Self.pauses.last ?? 0 { refusals = min(count, Self.pauses.count) }
        }
        try setPause(name, refusals: refusals + 1)
        return refusals + 1
    }

    private func setPause(_ name: String, refusals: Int) throws {
        try DeviceState.update(in: store.folder) {
            $0[text: name] = refusals == 0 ? nil : "\(refusals) \(store.clock.now)"
        }
    }
}

extension Session {
    /// Unlocks for a link. That never opens a passphrase prompt, but a notice from which the user may.
    ///
    /// - Returns: `nil` if they would rather not.
    package func unlockForLink(_ title: String, facts: [ConsentRequest.Fact]) throws -> Vault? {
        // One notice serves the apps that ask together, as at login.
        if prompter != nil, try isLocked() { PromptRateLimiter(self).awaitTurn() }
        guard try isLocked(), let prompter else { return try unlock() }
        let notice = ConsentRequest(
            title, "Fob is locked. Unlock it only if you expected this.", facts: facts, confirmLabel: "Unlock"
        )
        return try PromptRateLimiter(self).ask(notice, of: prompter) { _ = try unlock() }.map { _ in
            try unlock()
        }
    }
}
