import CLinux
internal import CPixbuf
import FobSupport

extension GreyImage {
    static let pixelLimit = 64_000_000

    /// Only these are handed to gdk-pixbuf, whatever other loaders are installed.
    private static let loaders: [PictureFormat: String] = [
        .png: "png", .jpeg: "jpeg", .webp: "webp", .gif: "gif", .bmp: "bmp",
    ]

    /// Decodes a picture file.
    package init(decoding bytes: [UInt8]) throws {
        guard let format = PictureFormat(of: bytes) else {
            throw Failure("It is not a picture. Use PNG, JPEG or WebP.")
        }
        guard let name = Self.loaders[format] else {
            throw Failure(
                "Fob does not read \(format.rawValue). Convert it to PNG or JPEG, or take a screenshot of it."
            )
        }
        guard let loader = gdk_pixbuf_loader_new_with_type(name, nil) else {
            throw Failure(
                "This system cannot decode \(format.rawValue). Install its gdk-pixbuf loader, or convert it to PNG."
            )
        }
        defer { g_object_unref(loader) }

        // The size is known before any memory is taken, and asking for none stops the loader there.
        let onSize:
            @convention(c) (UnsafeMutablePointer<GdkPixbufLoader>?, Int32, Int32, UnsafeMutablePointer<Bool>?)
                -> Void = {
                    guard Int($1) * Int($2) > GreyImage.pixelLimit else { return }
                    $3?.pointee = true
                    gdk_pixbuf_loader_set_size($0, 0, 0)
                }
        var isTooLarge = false
        let isWhole = withUnsafeMutablePointer(to: &isTooLarge) { flag in
            g_signal_connect_data(
                loader, "size-prepared", unsafeBitCast(onSize, to: GCallback.self), flag, nil,
                GConnectFlags(0))
            let isWritten = gdk_pixbuf_loader_write(loader, bytes, gsize(bytes.count), nil) != 0
            return gdk_pixbuf_loader_close(loader, nil) != 0 && isWritten
        }
        guard !isTooLarge else {
            throw Failure("It has more than \(Self.pixelLimit / 1_000_000) megapixels, the limit. Crop it.")
        }
        // These loaders show what they got without complaint, and the missing part could hold another code.
        let endMark: [UInt8] = [.png: Array("IEND".utf8), .jpeg: [0xFF, 0xD9]][format] ?? []
        let statedSize = format == .webp ? bytes[4..<8].reversed().reduce(0) { $0 << 8 | Int($1) } + 8 : 0
        let hasEnd = bytes.count >= statedSize && fob_contains(bytes, bytes.count, endMark, endMark.count)
        guard isWhole, hasEnd, let pixbuf = gdk_pixbuf_loader_get_pixbuf(loader),
            let start = gdk_pixbuf_read_pixels(pixbuf)
        else {
            throw Failure("The \(format.rawValue) picture is cut short or damaged. Save it again.")
        }
        self.init(
            colours: start, width: Int(gdk_pixbuf_get_width(pixbuf)),
            height: Int(gdk_pixbuf_get_height(pixbuf)),
            stride: Int(gdk_pixbuf_get_rowstride(pixbuf)), channels: Int(gdk_pixbuf_get_n_channels(pixbuf)))
    }

    /// Transparency becomes white behind a dark drawing, and black behind a light one.
    private init(colours: UnsafePointer<UInt8>, width: Int, height: Int, stride: Int, channels: Int) {
        func sample(_ x: Int, _ y: Int) -> (brightness: Int, alpha: Int) {
            let pixel = colours + y * stride + x * channels
            return (
                Self.brightness(red: pixel[0], green: pixel[1], blue: pixel[2]),
                channels == 4 ? Int(pixel[3]) : 255
            )
        }
        var lightness = 0
        for index in Swift.stride(
            from: 0, to: channels == 4 ? width * height : 0, by: 1 + width * height / 100_000)
        {
            let (brightness, alpha) = sample(index % width, index / width)
            lightness += (brightness - 128) * alpha
        }
        let background = lightness > 0 ? 0 : 255
        self.init(width: width, height: height) { x, y in
            let (brightness, alpha) = sample(x, y)
            return UInt8(truncatingIfNeeded: (brightness * alpha + background * (255 - alpha)) / 255)
        }
    }
}
