/// An image file format, recognized by the first bytes of a file.
package enum ImageFormat: Sendable {
    case png
    case jpeg
    case webp
    case gif
    case bmp
    case ico
    case svg
    case heic
    case avif
    case tiff
    case jpegXL
    case pdf

    /// The name for display.
    package var name: String {
        switch self {
        case .png: "PNG"
        case .jpeg: "JPEG"
        case .webp: "WebP"
        case .gif: "GIF"
        case .bmp: "BMP"
        case .ico: "ICO"
        case .svg: "SVG"
        case .heic: "HEIC"
        case .avif: "AVIF"
        case .tiff: "TIFF"
        case .jpegXL: "JPEG XL"
        case .pdf: "PDF"
        }
    }

    package init?(of bytes: some Collection<UInt8>) {
        func has(_ signature: some Sequence<UInt8>, at offset: Int = 0) -> Bool {
            bytes.dropFirst(offset).starts(with: signature)
        }
        let start = String(decoding: bytes.prefix(512), as: UTF8.self)
        let matches: KeyValuePairs<ImageFormat, Bool> = [
            .png: has([0x89] + "PNG\r\n".utf8),
            .jpeg: has([0xFF, 0xD8, 0xFF]),
            .webp: has("RIFF".utf8) && has("WEBP".utf8, at: 8),
            .gif: has("GIF87a".utf8) || has("GIF89a".utf8),
            .bmp: has("BM".utf8) && has([0, 0, 0, 0], at: 6),
            .ico: has([0, 0, 1, 0]) && has([0], at: 5) && !has([0], at: 4) && has([0], at: 11)
                && has([0], at: 13),
            .svg: start.drop(while: \.isWhitespace).hasPrefix("<") && start.contains("<svg")
                && !start.contains("<html"),
            .avif: has("ftypavi".utf8, at: 4),
            .heic: ["hei", "hev", "mif", "msf"].contains { has("ftyp\($0)".utf8, at: 4) },
            .tiff: has("II*\0".utf8) || has("MM\0*".utf8),
            .jpegXL: has("JXL \r\n".utf8, at: 4),
            .pdf: has("%PDF-".utf8),
        ]
        guard let format = matches.first(where: \.value)?.key else { return nil }
        self = format
    }
}
