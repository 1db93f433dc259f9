import FobAuth0
import FobAuth0Storage
import FobTerminal
import FobText

extension Auth0Remedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .logIn, .logInAgain: "Run 'fob auth0 login' with the tenant's --domain and --client-id."
        case .turnOnDPoP: "Run 'fob auth0 login --dpop' with the tenant's --domain and --client-id."
        case .startSandbox: "A sandbox must be running. If it was started with --tls, give its --ca-file."
        default: advice
        }
    }
}

extension SavedLogin {
    /// The advice to repeat this login. It names the tenant, because the user may have several.
    var logInAgainAdvice: String { "Run 'fob auth0 login --domain \(tenant.domain)'." }

    /// `failure`, with this tenant's domain in any advice to log in.
    func namingTenant(in failure: Failure) -> Failure {
        let text = failure.message.text { remedy in
            switch remedy as? Auth0Remedy {
            case .logInAgain: logInAgainAdvice
            case .turnOnDPoP: "Run 'fob auth0 login --dpop --domain \(tenant.domain)'."
            default: (remedy as? any CommandLineRemedy)?.commandLineAdvice ?? remedy.advice
            }
        }
        return Failure(Message(text), code: failure.code, details: failure.details)
    }
}
