import FobClipboard
import FobTerminal

extension TypingRemedy: CommandLineRemedy {
    package var commandLineAdvice: String { "Use --copy instead." }
}
