import FobExtension
import FobTerminal

extension ExtensionRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .install: "Run 'fob extension install'."
        case .finishSetup: "Run 'fob extension status' to see what is left to do."
        case .installBrowser: advice
        }
    }
}
