import FobText

/// Converts between what the address bar shows and the addresses that the view loads.
enum WebAddress {
    /// The address that the user typed, with a scheme added if it has none. It is `nil` unless it is HTTP or HTTPS.
    static func normalized(_ typed: String) -> String? {
        let text = typed.trimmed
        let beforeFirstSlash = text.prefix { $0 != "/" }.lowercased()
        if ["http:", "https:"].contains(beforeFirstSlash) { return text }

        // A colon that no port follows belongs to another scheme, such as file: or javascript:.
        let afterColons = beforeFirstSlash.split(separator: ":", omittingEmptySubsequences: false).dropFirst()
        let hasOtherScheme = afterColons.contains { UInt16($0) == nil }
        guard !beforeFirstSlash.isEmpty, !beforeFirstSlash.contains(" "), !hasOtherScheme else { return nil }
        let isLocalhost = StrictURL("http://\(beforeFirstSlash)")?.isSecureContext ?? false
        return (isLocalhost ? "http://" : "https://") + text
    }

    /// Removes a username, so that `https://bank.example@evil.example` cannot pass for bank.example.
    static func withoutUserInfo(_ address: String) -> String {
        var parts = address.split(separator: "/", maxSplits: 3, omittingEmptySubsequences: false)
        if parts.count > 2 { parts[2] = parts[2].split(separator: "@").last ?? "" }
        return parts.joined(separator: "/")
    }
}
