import FobGrants
import FobTerminal

extension GrantRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .requestApproval:
            "To be approved, the app must ask without client_secret, and Fob needs a window, a terminal or --approve."
        case .narrowQueryOrUnplugKey: advice
        case .registerHandler: "Register one, or add --print."
        case .rememberKeyPassword: "If it has a password, run 'fob key password remember'."
        }
    }
}
