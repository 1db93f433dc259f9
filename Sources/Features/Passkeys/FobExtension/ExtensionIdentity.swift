/// How browsers know Fob's extension and its host.
package enum ExtensionIdentity {
    static let hostName = "app.fob.fob"
    /// It follows from the key in extension/manifest.json.
    static let chromiumOrigin = "chrome-extension://mfiiaofeihpbkbdfpeeipamhkbcoadpg/"
    static let firefoxID = "fob@fob.invalid"

    /// Chromium starts a host with the extension's origin, and Firefox with the host's manifest and the extension's id.
    package static func isCaller(by arguments: [String]) -> Bool {
        arguments.first == chromiumOrigin || arguments.count == 2 && arguments[1] == firefoxID
    }
}
