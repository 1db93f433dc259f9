import FobExtension
import FobTerminal

extension ExtensionRemedy: CommandLineRemedy {
    package var commandLineAdvice: String { "Run 'fob extension install'." }
}
