import FobText

/// What the user can do when a browser cannot reach Fob.
package enum ExtensionRemedy: Remedy {
    case install

    package var advice: String { "Set up the browser extension again." }
}
