import FobText

/// What the user can do when the clipboard cannot be read or written.
package enum ClipboardRemedy: Remedy {
    case installToolOrUseTerminal
    case installTool
    case checkDisplay
    case copyAccountFirst

    package var advice: String {
        switch self {
        case .installToolOrUseTerminal:
            "Install wl-clipboard (Wayland) or xclip (X11), or run Fob in a terminal. Over SSH, use 'ssh -t'."
        case .installTool: "Install wl-clipboard (Wayland) or xclip (X11)."
        case .checkDisplay: "Check that the display can be reached."
        case .copyAccountFirst: "Copy a link, a setup key or a picture of a QR code first."
        }
    }
}
