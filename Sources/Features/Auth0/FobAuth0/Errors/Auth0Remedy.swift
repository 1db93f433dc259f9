import FobLinux
import FobText

/// What the user can do about an ``Auth0Error``.
package enum Auth0Remedy: Remedy {
    case logIn
    case logInAgain
    case logInAs(user: String)
    case turnOnDPoP
    case tryAgain
    case tryAgainLater
    case wait(seconds: UInt64)
    case checkClock
    case checkDomain
    case checkClientID
    case checkConnection
    case checkForCaptivePortal
    case useTenantsOwnDomain
    case useCustomDomain
    case startSandbox
    case askAdministrator
    case reloadOrEnableAPI
    case keepSecret
    case addCountryCode

    package var advice: String {
        switch self {
        case .logIn: "Log in first."
        case .logInAgain: "Log in again."
        case .logInAs(let user): "Log in as \(user)."
        case .turnOnDPoP: "Log in again with DPoP turned on."
        case .tryAgain: "Try again."
        case .tryAgainLater: "Try again later."
        case .wait(let seconds): "Try again in \(TimeFormat.duration(seconds))."
        case .checkClock: "Check this computer's clock."
        case .checkDomain: "Check the domain."
        case .checkClientID: "Check the client ID. It is in the settings of a Native application at Auth0."
        case .checkConnection: "Check the domain and your connection."
        case .checkForCaptivePortal: "Check the domain, and whether your network wants you to sign in first."
        case .useTenantsOwnDomain: "Use the tenant's own domain."
        case .useCustomDomain: "Log in at the tenant's custom domain."
        case .startSandbox: "A sandbox must be running, and its certificate must be trusted if it uses HTTPS."
        case .askAdministrator: "Ask the tenant's administrator."
        case .reloadOrEnableAPI: "Reload, or check that the tenant has the My Account API turned on."
        case .keepSecret: "The change may have been made anyway, so keep any code or secret."
        case .addCountryCode: "Start with + and the country code."
        }
    }
}
