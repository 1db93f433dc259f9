import FobText

/// What the user can do when an app's request for a code fails.
package enum GrantRemedy: Remedy {
    /// Send a first request, from somewhere that the user can approve it.
    case requestApproval
    /// Register an app for the callback's scheme, or do without one.
    case registerHandler
    /// Make the query match only one of the accounts on security keys.
    case narrowQueryOrUnplugKey
    /// Store the security key's password in the vault.
    case rememberKeyPassword

    package var advice: String {
        switch self {
        case .requestApproval: "To be approved, the app must ask without client_secret."
        case .registerHandler: "Register an app for that URL scheme."
        case .narrowQueryOrUnplugKey: "Add a word, or unplug a key:"
        case .rememberKeyPassword: "If it has a password, have the vault remember it."
        }
    }
}

extension Failure.Code {
    /// The request is unknown, wrong or revoked. These share one code, so that nobody can probe for grants.
    package static let requestNotApproved = Failure.Code("requestNotApproved")
}
