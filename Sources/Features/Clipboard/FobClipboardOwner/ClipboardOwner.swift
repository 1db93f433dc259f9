import FobClipboardExpiry
import FobLinux

/// A connection to the display that holds a secret on the clipboard, marked so that clipboard managers keep no copy.
///
/// It has no window, so it works whichever window has the focus. A toolkit's clipboard does not, on Wayland.
package protocol ClipboardOwner: AnyObject {
    /// A descriptor that becomes readable when ``serve()`` has work to do.
    var events: FileDescriptor { get }

    /// Puts `text` on the clipboard.
    func offer(_ text: String) throws

    /// Answers the apps that are pasting. Returns false once something else has been copied, or the display has gone.
    func serve() -> Bool

    /// Empties the clipboard, unless something else has been copied.
    func clear()
}

extension ClipboardOwner {
    /// Blocks until the secret has left the clipboard.
    package func serve(until deadline: ClipboardDeadline) {
        while serve() {
            guard !deadline.hasPassed else { return clear() }
            deadline.wait(orFor: events)
        }
    }
}

/// Connects to the display.
///
/// - Returns: `nil` if this desktop lets only the focused window use the clipboard, or there is no desktop.
package func connectToClipboard(in environment: Environment) -> (any ClipboardOwner)? {
    guard environment["WAYLAND_DISPLAY"] != nil else {
        return environment["DISPLAY"].flatMap { X11Clipboard(display: $0, isXwayland: false) }
    }
    guard let wayland = try? WaylandConnection(environment) else { return nil }
    if let owner = try? WaylandClipboard(wayland) { return owner }
    // GNOME has no data control. But unlike other compositors, it follows Xwayland's clipboard whatever has the focus.
    let isGNOME = wayland.globals["gtk_shell1"] != nil
    return isGNOME ? environment["DISPLAY"].flatMap { X11Clipboard(display: $0, isXwayland: true) } : nil
}

/// The types under which a secret is offered, with their contents. The last one tells clipboard managers to skip it.
func clipboardContents(for text: String) -> [(type: String, bytes: [UInt8])] {
    let textTypes = ["text/plain;charset=utf-8", "text/plain", "UTF8_STRING", "STRING", "TEXT"]
    return textTypes.map { ($0, Array(text.utf8)) } + [("x-kde-passwordManagerHint", Array("secret".utf8))]
}
