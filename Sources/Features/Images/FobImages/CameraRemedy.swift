import FobText

/// What the user can do when the camera cannot be used.
package enum CameraRemedy: Remedy {
    case installGStreamer

    package var advice: String {
        switch self {
        case .installGStreamer: "Check that GStreamer and its good plugins are installed."
        }
    }
}
