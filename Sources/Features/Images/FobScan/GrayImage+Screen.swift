internal import CFobXCB
import FobLinux
import FobOTP
import FobText
import Glibc

extension GrayImage {
    /// What the screen shows: through the desktop portal, or failing that from the display itself.
    package static func screen(environment: Environment) throws -> GrayImage {
        if let file = try ThisProcess.whileInspectable(ScreenshotPortal.take) {
            // The portal saves its screenshot among the user's pictures, and it may show a secret.
            defer { try? file.remove() }
            return try GrayImage(decoding: file.open().readAll(limit: fileSizeLimit).revealBytes())
        }
        // On Wayland, X11 would show only some windows, so it comes last.
        if environment["WAYLAND_DISPLAY"] != nil,
            let png = try? Subprocess("grim", "-").output(limit: fileSizeLimit, timeout: 20)
        {
            return try GrayImage(decoding: png.revealBytes())
        }
        guard environment["DISPLAY"] != nil, let image = x11Screen() else {
            throw Failure(
                "The screen cannot be captured: no desktop portal gave a screenshot, and there is no X11 desktop.",
                remedy: ScreenshotRemedy.giveScreenshot
            )
        }
        return image
    }

    package static let fileSizeLimit = 256 << 20

    private static func x11Screen() -> GrayImage? {
        var screenIndex: Int32 = 0
        let connection = xcb_connect(nil, &screenIndex)
        defer { xcb_disconnect(connection) }
        guard xcb_connection_has_error(connection) == 0 else { return nil }
        var screens = xcb_setup_roots_iterator(xcb_get_setup(connection))
        for _ in 0..<screenIndex { xcb_screen_next(&screens) }
        guard let screen = screens.data?.pointee else { return nil }
        let request = xcb_get_image(
            connection, UInt8(XCB_IMAGE_FORMAT_Z_PIXMAP.rawValue), screen.root, 0, 0, screen.width_in_pixels,
            screen.height_in_pixels, .max)
        guard let reply = xcb_get_image_reply(connection, request, nil) else { return nil }
        defer { free(reply) }
        let width = Int(screen.width_in_pixels)
        let height = Int(screen.height_in_pixels)
        let stride = Int(xcb_get_image_data_length(reply)) / max(1, height)
        guard let start = xcb_get_image_data(reply), width > 0, stride >= 2 * width else { return nil }
        // The green channel serves as the brightness. It is in the middle of a pixel at every depth.
        let greenShift = [16: 3, 30: 12][screen.root_depth] ?? 8
        let bytesPerPixel = stride / width
        return GrayImage(width: width, height: height) { x, y in
            let pixel = start + y * stride + x * bytesPerPixel
            return UInt8(
                truncatingIfNeeded: (Int(pixel[0]) | Int(pixel[1]) << 8
                    | (bytesPerPixel > 2 ? Int(pixel[2]) << 16 : 0)) >> greenShift)
        }
    }
}
