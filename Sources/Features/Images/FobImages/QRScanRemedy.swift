import FobText

/// What the user can do when a picture cannot be scanned.
package enum QRScanRemedy: Remedy {
    case checkPictureLibraries

    package var advice: String {
        switch self {
        case .checkPictureLibraries: "Check that zbar and gdk-pixbuf are installed, or try another picture."
        }
    }
}
