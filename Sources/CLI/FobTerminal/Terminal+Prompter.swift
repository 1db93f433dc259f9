import FobLinux
import FobOTP
import FobPrompts
import FobText
import Glibc

extension Terminal: Prompter {
    package func askHidden(_ question: String) throws -> Secret {
        try readLine(prompt: "\(question): ", isHidden: true)
    }

    package func askHiddenOrSkip(_ question: String) throws -> Secret {
        try askHidden("\(question) (Enter for later)")
    }

    package func ask(_ question: String) throws -> String {
        try readLine(prompt: "\(question): ", isHidden: false).revealText().trimmed
    }

    package func confirm(_ question: String, byDefault: Bool) throws -> Bool {
        let answer = try readLine(prompt: "\(question) \(byDefault ? "[Y/n]" : "[y/N]") ", isHidden: false)
        let text = answer.revealText().trimmed.lowercased()
        return text.isEmpty ? byDefault : ["y", "yes"].contains(text)
    }

    package func tell(_ message: Message) {
        try? device.write(message.commandLineText.escapingControlCharacters + "\n")
    }

    package func choose(_ question: String, from options: [String]) throws -> Int? {
        let numbered = options.enumerated().map { "\($0 + 1). \($1)" }
        func index(_ number: String) -> Int? {
            Int(number).flatMap { (1...options.count).contains($0) ? $0 - 1 : nil }
        }
        guard environment.hasCapableTerminal else {
            for line in [question] + numbered { tell(Message(line)) }
            return index(try ask("Number"))
        }
        return try FullScreen.with(self) { screen in
            var (selection, typed, viewport) = (0, "", Viewport())
            while true {
                let height = size.rows - 4
                let rows = viewport.rows(of: options.count, height: height, showing: selection).map {
                    $0 == selection
                        ? StyledLine(" › \(numbered[$0])", .selected) : StyledLine("   \(numbered[$0])")
                }
                let hints = StyledLine(" ↑↓ or a number  Enter choose  Esc cancel", .dim)
                try screen.draw([StyledLine(" \(question)", .bold), ""] + rows + ["", hints])
                for key in try screen.keyPresses() {
                    switch key {
                    case .enter: return selection
                    case .escape, .control("d"), .text("q"): return nil
                    case .text(let digits):
                        typed = index(typed + digits) == nil ? digits : typed + digits
                        selection = index(typed) ?? selection
                    default:
                        selection = min(
                            max(0, selection + (key.movement(page: height) ?? 0)), options.count - 1)
                        typed = ""
                    }
                }
            }
        }
    }

    /// Asks for hidden text that may be several lines, pasted at once.
    package func askForPaste(_ question: String) throws -> Secret {
        var text = SecretBuilder()
        text.append(try readLine(prompt: "\(question): ", isHidden: true, pause: 0.1))
        if !typedAhead.isEmpty { text.append("\n") }
        text.append(typedAhead)
        typedAhead = Secret([])
        return text.secret
    }

    /// Past the deadline, the answer is empty.
    func readLine(prompt: String, isHidden: Bool, pause: Double = 0.01, until deadline: Double? = nil) throws
        -> Secret
    {
        if let end = typedAhead.withUnsafeBytes({ $0.firstIndex(of: 0x0A) }) {
            defer { typedAhead = typedAhead[end + 1..<typedAhead.count] }
            tell(Message(prompt))
            return typedAhead[0..<end]
        }
        return try TerminalMode.with(self, turningOff: isHidden ? ECHO : 0, leave: isHidden ? "\n" : "") {
            mode in
            try device.write(prompt.escapingControlCharacters)
            while true {
                let event = try mode.nextEvent(within: deadline.map { $0 - WallClock.uptime })
                if case .timeout = event {
                    _ = mode.drain(untilPauseOf: 0)
                    tell("")
                    return Secret([])
                }
                guard case .input(let line) = event else { continue }
                // The rest of a paste would run as shell commands, and its secrets land in the history.
                if isHidden { typedAhead = mode.drain(untilPauseOf: pause) }
                // The kernel silently drops the end of a longer line, and half a secret makes wrong codes.
                guard line.count < 4096 else {
                    throw Failure(
                        "That is too long for a terminal to take whole. Pipe it to standard input instead.")
                }
                guard !line.isEmpty else { throw Failure("No answer was given. Nothing was changed.") }
                return line[0..<line.withUnsafeBytes { $0.last == 0x0A ? $0.count - 1 : $0.count }]
            }
        }
    }
}
