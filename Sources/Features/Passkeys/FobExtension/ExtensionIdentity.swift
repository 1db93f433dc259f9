/// The names by which browsers identify Fob's extension and its native-messaging host.
package enum ExtensionIdentity {
    static let hostName = "app.fob.fob"
    /// Chromium derives the first from the key in extension/manifest.json. A store gives its copy another ID,
    /// which must be added here before that copy is published.
    static let chromiumOrigins = ["chrome-extension://mfiiaofeihpbkbdfpeeipamhkbcoadpg/"]
    static let firefoxID = "fob@fob.invalid"

    /// Chromium starts a host with the extension's origin, and Firefox with the host's manifest and the extension's id.
    package static func isCaller(by arguments: [String]) -> Bool {
        let isFromChromium = arguments.first.map(chromiumOrigins.contains) ?? false
        let isFromFirefox = arguments.count == 2 && arguments[1] == firefoxID
        return isFromChromium || isFromFirefox
    }
}
