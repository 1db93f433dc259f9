import FobText

/// What the user can do when a browser cannot reach Fob.
package enum ExtensionRemedy: Remedy {
    case install
    case finishSetup
    case installBrowser

    package var advice: String {
        switch self {
        case .install: "Connect it again."
        case .finishSetup: "Finish setting up the extension."
        case .installBrowser: "Install one first."
        }
    }
}
