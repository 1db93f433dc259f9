import FobAuth0
import FobTerminal
import FobText

extension Auth0Remedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .logIn, .logInAgain: "Run 'fob auth0 login'."
        case .turnOnDPoP: "Run 'fob auth0 login --dpop'."
        case .startSandbox: "A sandbox must be running. If it was started with --tls, give its --ca-file."
        default: advice
        }
    }
}

/// Advice that only these commands give, so it may name their flags.
struct CommandAdvice: Remedy {
    let advice: String

    init(_ advice: String) { self.advice = advice }
}
