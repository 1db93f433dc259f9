extension String {
    /// Whether the text is one of the usual ways to write "true".
    package var isTruthy: Bool { ["true", "1", "yes"].contains(trimmed.lowercased()) }

    /// Whether the text has only ASCII letters, ASCII digits and the characters of `others`.
    package func isAlphanumeric(or others: String) -> Bool {
        unicodeScalars.allSatisfy { scalar in
            switch scalar {
            case "a"..."z", "A"..."Z", "0"..."9": true
            default: others.unicodeScalars.contains(scalar)
            }
        }
    }

    /// Whether the text is a host name in lowercase ASCII, and not one that a browser reads as an IPv4 address.
    package var isDomainName: Bool {
        guard utf8.count <= StrictURL.hostLengthLimit, isAlphanumeric(or: "-._"), self == lowercased() else {
            return false
        }
        let withoutFinalDot = hasSuffix(".") ? dropLast() : self[...]
        let labels = withoutFinalDot.split(separator: ".", omittingEmptySubsequences: false)
        guard let lastLabel = labels.last, !labels.contains("") else { return false }
        let endsInNumber = lastLabel.allSatisfy(\.isNumber) || lastLabel.hasPrefix("0x")
        return !endsInNumber
    }
}
