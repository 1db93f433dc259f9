import CFobLinux
internal import CFobPixbuf
import FobImages
import FobText

/// A picture file, decoded by gdk-pixbuf. Only programs that never have a vault's key use this.
package final class DecodedImage {
    package static let pixelLimit = 64_000_000

    private let pixbuf: OpaquePointer

    /// The state of the size-prepared callback, which runs before the loader allocates any pixels.
    private struct Sizing {
        let side: Int?
        var isTooLarge = false
    }

    /// - Parameters:
    ///   - formats: Only these formats are handed to gdk-pixbuf, whatever other loaders are installed.
    ///   - side: The length in pixels to which the longer side is scaled.
    package init(decoding bytes: [UInt8], formats: Set<ImageFormat>, side: Int? = nil) throws {
        guard let format = ImageFormat(of: bytes) else {
            throw Failure("It is not a picture.", remedy: ImageDecodingRemedy.useKnownFormat)
        }
        guard formats.contains(format) else {
            throw Failure(
                "Fob does not read \(format.name).", remedy: ImageDecodingRemedy.convert
            )
        }
        guard let loader = gdk_pixbuf_loader_new_with_type(format.loaderName, nil) else {
            throw Failure(
                "This system cannot decode \(format.name).", remedy: ImageDecodingRemedy.installLoader
            )
        }
        defer { g_object_unref(loader) }

        let onSize:
            @convention(c) (UnsafeMutablePointer<GdkPixbufLoader>?, Int32, Int32, UnsafeMutableRawPointer?) ->
                Void = {
                    loader, width, height, data in
                    guard let sizing = data?.assumingMemoryBound(to: Sizing.self) else { return }
                    sizing.pointee.isTooLarge = Int(width) * Int(height) > DecodedImage.pixelLimit
                    // Asking for no pixels stops the loader.
                    guard !sizing.pointee.isTooLarge else { return gdk_pixbuf_loader_set_size(loader, 0, 0) }
                    guard let side = sizing.pointee.side else { return }
                    let sizes = [width, height].map {
                        Int32(max(1, Int($0) * side / Int(max(1, width, height))))
                    }
                    gdk_pixbuf_loader_set_size(loader, sizes[0], sizes[1])
                }
        var sizing = Sizing(side: side)
        let isDecoded = withUnsafeMutablePointer(to: &sizing) { sizing in
            g_signal_connect_data(
                loader, "size-prepared", unsafeBitCast(onSize, to: GCallback.self), sizing, nil,
                GConnectFlags(rawValue: 0))
            let isWritten = gdk_pixbuf_loader_write(loader, bytes, gsize(bytes.count), nil) != 0
            return gdk_pixbuf_loader_close(loader, nil) != 0 && isWritten
        }
        guard !sizing.isTooLarge else {
            throw Failure(
                "It has more than \(Self.pixelLimit / 1_000_000) megapixels, the limit.",
                remedy: ImageDecodingRemedy.crop)
        }
        guard isDecoded, format.isComplete(bytes), let pixbuf = gdk_pixbuf_loader_get_pixbuf(loader) else {
            throw Failure(
                "The \(format.name) picture is cut short or damaged.", remedy: ImageDecodingRemedy.saveAgain)
        }
        g_object_ref(gpointer(pixbuf))
        self.pixbuf = pixbuf
    }

    deinit { g_object_unref(gpointer(pixbuf)) }

    package var width: Int { Int(gdk_pixbuf_get_width(pixbuf)) }

    package var height: Int { Int(gdk_pixbuf_get_height(pixbuf)) }

    package var hasAlpha: Bool { gdk_pixbuf_get_has_alpha(pixbuf) != 0 }

    /// Passes `body` a function that reads any pixel. The image is not copied.
    package func withPixels<Value>(_ body: (_ pixel: (_ x: Int, _ y: Int) -> Bitmap.Pixel) -> Value) -> Value
    {
        let start = gdk_pixbuf_read_pixels(pixbuf)
        let stride = Int(gdk_pixbuf_get_rowstride(pixbuf))
        let bytesPerPixel = hasAlpha ? 4 : 3
        return withExtendedLifetime(self) {
            body { x, y in
                guard let pixel = start?.advanced(by: y * stride + x * bytesPerPixel) else {
                    return (0, 0, 0, 0)
                }
                return (pixel[0], pixel[1], pixel[2], bytesPerPixel == 4 ? pixel[3] : 255)
            }
        }
    }

    package var bitmap: Bitmap { withPixels { Bitmap(width: width, height: height, pixel: $0) } }
}

extension ImageFormat {
    /// The name of the format's gdk-pixbuf loader.
    fileprivate var loaderName: String {
        switch self {
        case .png: "png"
        case .jpeg: "jpeg"
        case .webp: "webp"
        case .gif: "gif"
        case .bmp: "bmp"
        case .ico: "ico"
        case .svg: "svg"
        case .heic: "heif"
        case .avif: "avif"
        case .tiff: "tiff"
        case .jpegXL: "jxl"
        case .pdf: "pdf"
        }
    }

    /// Whether a file of this format goes on to its end.
    ///
    /// gdk-pixbuf accepts some truncated files without an error, and the missing part could hold another QR code.
    fileprivate func isComplete(_ bytes: [UInt8]) -> Bool {
        func contains(_ marker: [UInt8]) -> Bool { fob_contains(bytes, bytes.count, marker, marker.count) }
        switch self {
        case .png: return contains(Array("IEND".utf8))
        case .jpeg: return contains([0xFF, 0xD9])
        case .webp:
            let sizeAfterHeader = bytes[4..<8].reversed().reduce(0) { $0 << 8 | Int($1) }
            return bytes.count >= sizeAfterHeader + 8
        default: return true
        }
    }
}
