import FobText

/// What the user can do when an app or a site gets no code.
package enum CodeRequestRemedy: Remedy {
    case addAccount
    case revokeIfUnexpected
    case showQRCodeOrSelectKey

    package var advice: String {
        switch self {
        case .addAccount: "Add one first."
        case .revokeIfUnexpected: "If that is unexpected, revoke its access."
        case .showQRCodeOrSelectKey: "Scroll the QR code into view, or select the setup key, and try again."
        }
    }
}
