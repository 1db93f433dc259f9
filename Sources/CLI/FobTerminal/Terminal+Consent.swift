import FobLinux
import FobOTP
import FobPrompts
import FobText
import Glibc

extension Terminal {
    package func ask(_ consent: ConsentRequest) throws -> Int? {
        let deadline = WallClock.uptime + Double(consent.timeout)
        func answer(to prompt: String) throws -> String {
            try readLine(prompt: prompt, isHidden: false, until: deadline).revealText().trimmed
        }
        func agrees(to question: String) throws -> Bool {
            try ["y", "yes"].contains(answer(to: "\(question) [y/N] ").lowercased())
        }
        let width = consent.facts.map(\.label.count).max() ?? 0
        tell(Message(consent.title))
        for fact in consent.facts {
            tell("  \(fact.label)\(String(repeating: " ", count: width - fact.label.count))  \(fact.value)")
        }
        tell(Message(consent.text))
        try discardInput(for: ConsentRequest.inputDelay)
        guard !consent.options.isEmpty else { return try agrees(to: "\(consent.confirmLabel)?") ? 0 : nil }
        var places = Array(consent.options.indices)
        repeat {
            list(places, of: consent.options)
            let text = try answer(to: "Type a number or a name, or Enter to refuse: ")
            guard !text.isEmpty else { return nil }
            places = consent.options.indices.filter { String($0 + 1) == text }
            if places.isEmpty { places = consent.indexes(matching: text) }
        } while places.count != 1
        return try agrees(to: "\(consent.confirmLabel): \(consent.options[places[0]])?") ? places[0] : nil
    }

    /// Ctrl-C first tells whatever is waited for, so that a key stops asking for its touch.
    package func wait<Value>(
        _ title: String, _ text: String, cancelling cancellation: Cancellation,
        during work: () throws -> Value
    ) throws -> Value {
        tell("\(text) \(title.sentence).")
        var previous = sigset_t()
        pthread_sigmask(SIG_SETMASK, nil, &previous)
        let (signals, done) = (
            try FileDescriptor.catching(signals: [SIGINT, SIGTERM, SIGHUP]), Cancellation()
        )
        // The signal is left pending, and ends the process as the mask is restored.
        defer {
            done.cancel()
            pthread_sigmask(SIG_SETMASK, &previous, nil)
        }
        runOnNewThread {
            while !done.isCancelled, !cancellation.isCancelled {
                if signals.becomesReadable(within: 0.1), !done.isCancelled { cancellation.cancel() }
            }
        }
        return try work()
    }

    private func list(_ places: [Int], of options: [String]) {
        let shown = places.prefix(max(5, size.rows - 12))
        for place in shown { tell("  \(place + 1). \(options[place])") }
        if shown.count < places.count {
            tell("  and \((places.count - shown.count).withThousandsSeparators) more")
        }
        if places.isEmpty { tell("  Nothing matches.") }
    }

    private func discardInput(for seconds: Double) throws {
        typedAhead = .init([])
        try TerminalMode.with(self, turningOff: ECHO | ICANON) { mode in
            let end = WallClock.uptime + seconds
            while WallClock.uptime < end { _ = try mode.nextEvent(within: end - WallClock.uptime) }
        }
    }
}
