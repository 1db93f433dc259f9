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
        func agrees(to question: String) throws -> Bool { try Self.isYes(answer(to: "\(question) [y/N] ")) }

        describe(consent)
        // What the user typed before they could read the request must not answer it.
        if consent.style != .expected { try discardInput(for: ConsentRequest.inputDelay) }
        let alternatives = consent.alternatives.enumerated().map { offset, label in
            (
                label: label, number: "\(consent.options.count + offset + 1)",
                index: consent.firstAlternativeIndex + offset
            )
        }
        func listAlternatives() {
            for alternative in alternatives { tell("  Type \(alternative.number) to: \(alternative.label)") }
        }
        guard !consent.options.isEmpty else {
            listAlternatives()
            let text = try answer(to: "\(consent.confirmLabel)? [y/N] ")
            return Self.isYes(text) ? 0 : alternatives.first { $0.number == text }?.index
        }
        let search = ConsentRequest.OptionSearch(consent.options)
        var indexes = search.indexes(matching: "")
        repeat {
            listOptions(at: indexes, of: consent.options.map(\.label))
            listAlternatives()
            let text = try answer(to: "Type a number or a name, or press Enter to cancel: ")
            guard !text.isEmpty else { return nil }
            if let alternative = alternatives.first(where: { $0.number == text }) { return alternative.index }
            indexes = consent.options.indices.filter { String($0 + 1) == text }
            if indexes.isEmpty { indexes = search.indexes(matching: text) }
        } while indexes.count != 1
        let chosen = indexes[0]
        return try agrees(to: "\(consent.confirmLabel): \(consent.options[chosen].label)?") ? chosen : nil
    }

    private func describe(_ consent: ConsentRequest) {
        let labelWidth = consent.facts.map(\.label.count).max() ?? 0
        tell(Message(consent.style == .warning ? "Warning: " + consent.title : consent.title))
        for fact in consent.facts {
            let padding = String(repeating: " ", count: labelWidth - fact.label.count)
            tell("  \(fact.label)\(padding)  \(fact.value)")
        }
        if !consent.text.isEmpty { tell(Message(consent.text)) }
    }

    /// Lists only as many options as leave the request itself on the screen.
    private func listOptions(at indexes: [Int], of options: [String]) {
        let shown = indexes.prefix(max(5, size.rows - 12))
        for index in shown { tell("  \(index + 1). \(options[index])") }
        if shown.count < indexes.count {
            tell("  and \((indexes.count - shown.count).withThousandsSeparators) more")
        }
        if indexes.isEmpty { tell("  Nothing matches.") }
    }

    private func discardInput(for seconds: Double) throws {
        typedAhead = Secret([])
        try TerminalMode.with(self, turningOff: ECHO | ICANON) { mode in
            let end = WallClock.uptime + seconds
            while WallClock.uptime < end { _ = try mode.nextEvent(within: end - WallClock.uptime) }
        }
    }
}
