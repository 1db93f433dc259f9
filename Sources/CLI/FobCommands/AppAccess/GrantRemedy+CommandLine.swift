import FobGrants
import FobTerminal

extension GrantRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .requestApproval:
            "Approving takes one without client_secret, and a window, a terminal or --approve."
        case .narrowQueryOrUnplugKey: advice
        case .registerHandler: "Register one, or add --print."
        case .rememberKeyPassword: "If it has a password, run 'fob key password remember'."
        }
    }
}
