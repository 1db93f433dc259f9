/// A choice in a consent dialog that sends the request somewhere else.
enum PasskeyAlternative {
    case vault
    case securityKey
    case browser
    /// The browser, for this request and all later ones from the site.
    case browserFromNowOn

    var label: String {
        switch self {
        case .vault: "Use the Vault"
        case .securityKey: "Use a Security Key"
        case .browser: "Use the Browser Instead"
        case .browserFromNowOn: "Don't Ask on This Site"
        }
    }
}
