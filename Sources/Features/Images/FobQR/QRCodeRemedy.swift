import FobText

/// What the user can do when a QR code cannot be made.
package enum QRCodeRemedy: Remedy {
    case useSVG
    case shortenName

    package var advice: String {
        switch self {
        case .useSVG: "Try SVG."
        case .shortenName: "Shorten its name."
        }
    }
}
