import FobText

/// What the user can do about a picture that cannot be decoded.
package enum ImageDecodingRemedy: Remedy {
    case useKnownFormat
    case convert
    case installLoader
    case crop
    case saveAgain

    package var advice: String {
        switch self {
        case .useKnownFormat: "Use PNG, JPEG or WebP."
        case .convert: "Convert it to PNG or JPEG, or take a screenshot of it."
        case .installLoader: "Install its gdk-pixbuf loader, or convert it to PNG."
        case .crop: "Crop it."
        case .saveAgain: "Save it again."
        }
    }
}
