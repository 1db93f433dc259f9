import FobGrants

extension GrantRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        case .rememberKeyPassword: "If it has a password, choose Remember Password in its menu."
        case .requestApproval, .registerHandler, .narrowQueryOrUnplugKey: advice
        }
    }
}
