import FobLinux
import FobPrompts
import FobText
import FobVault

/// Limits the prompts that links can cause, because any web page can open a link and could wear the user
/// down.
///
/// It allows one prompt at a time, and none for a while after the user declines one. The limit is global,
/// because a caller can invent any app name.
package struct PromptRateLimiter {
    private let store: VaultStore

    package static let paused = Failure(
        "Another request is waiting for an answer, or the last one was declined.",
        code: .promptsPaused, remedy: PromptLimitRemedy.waitForPause
    )
    package static let timedOut = Failure(
        "Nobody answered in time.", code: .promptTimedOut, remedy: CommonRemedy.tryAgain)

    /// The seconds without prompts after each consecutive refusal. The count starts again once the longest of
    /// these has passed with no request.
    private static let pauses: [UInt64] = [5, 15, 60, 300, 900]
    private static let waitingProcessLimit = 4

    // These are keys in device.json. Each value is the number of refusals and the time of the last one.
    private static let promptPause = "prompt-pause"
    private static let messagePause = "message-pause"

    package init(_ session: Session) { store = session.store }

    /// Returns the index of the user's choice, or `nil` if the user declines. No other prompt is allowed
    /// while `proceed` runs, because it may ask more questions.
    package func ask(_ consent: ConsentRequest, of user: any Prompter, proceed: () throws -> Void = {}) throws
        -> Int?
    {
        try withPromptLock {
            // The prompt is recorded as refused until it is approved, so that killing this process does not
            // avoid the pause.
            guard let refusals = try beginPause(Self.promptPause) else { throw Self.paused }
            var isApproved = false
            defer { try? setPause(Self.promptPause, refusals: isApproved ? 0 : refusals) }
            let start = WallClock.uptime
            guard let index = try user.ask(consent) else {
                let hasTimedOut = WallClock.uptime - start >= Double(consent.timeout)
                if hasTimedOut { throw Self.timedOut }
                return nil
            }
            try proceed()
            isApproved = true
            try setPause(Self.messagePause, refusals: 0)
            return index
        }
    }

    /// Whether a message may be shown now. Messages have their own pauses, so that they never delay a prompt.
    package func allowsMessage() -> Bool {
        (try? withPromptLock { try beginPause(Self.messagePause) }) != nil
    }

    /// Waits until the prompt on screen has been answered. Only a few processes may wait, or a flood of links
    /// would use up the memory.
    fileprivate func waitForCurrentPrompt() {
        for position in 1...Self.waitingProcessLimit {
            do {
                try (store.folder / "run" / "waiting-\(position).lock").withLock(timeout: 0) {
                    _ = try? withPromptLock(timeout: 180) {}
                }
                return
            } catch {
                // Another process is waiting in this position.
                continue
            }
        }
    }

    private func withPromptLock<Value>(timeout: Double = 0, _ body: () throws -> Value) throws -> Value {
        let lock = store.folder / "run" / "prompt.lock"
        try lock.parent.makeFolder()
        return try lock.withLock(timeout: timeout, ifHeld: Self.paused, body)
    }

    /// Begins the next pause and returns the number of refusals that it stands for. Returns `nil` if a pause
    /// is still running.
    private func beginPause(_ name: String) throws -> Int? {
        let numbers = (DeviceState(in: store.folder)[text: name] ?? "").split(separator: " ").compactMap {
            UInt64($0)
        }
        var refusals = 0
        // A clock that was set back ends the pause.
        if numbers.count == 2, numbers[1] <= store.clock.now {
            let count = Int(clamping: numbers[0])
            let elapsed = store.clock.now - numbers[1]
            let length = Self.pauses.prefix(count).last ?? 0
            guard elapsed >= length else { return nil }
            let isConsecutive = elapsed - length < (Self.pauses.last ?? 0)
            if isConsecutive { refusals = min(count, Self.pauses.count) }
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
    /// Unlocks the vault for a request that came from a link. A link never opens the passphrase prompt
    /// directly. It shows a notice, from which the user can choose to unlock.
    ///
    /// - Returns: The vault, or `nil` if the user declines.
    package func unlockForLink(_ title: String, facts: [ConsentRequest.Fact]) throws -> Vault? {
        // One notice serves the apps that ask together, as at login.
        if prompter != nil, try isLocked() { PromptRateLimiter(self).waitForCurrentPrompt() }
        guard try isLocked(), let prompter else { return try unlock() }
        let notice = ConsentRequest(
            title, "Fob is locked. Unlock it only if you expected this.", facts: facts, confirmLabel: "Unlock"
        )
        let choice = try PromptRateLimiter(self).ask(notice, of: prompter) { _ = try unlock() }
        return try choice == nil ? nil : unlock()
    }
}
