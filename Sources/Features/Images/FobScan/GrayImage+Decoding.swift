import FobImageDecoding
import FobImages

extension GrayImage {
    /// Decodes a picture file.
    package init(decoding bytes: [UInt8]) throws {
        let picture = try DecodedImage(decoding: bytes, formats: [.png, .jpeg, .webp, .gif, .bmp])
        self = picture.withPixels {
            GrayImage(width: picture.width, height: picture.height, hasAlpha: picture.hasAlpha, color: $0)
        }
    }

    package init(_ frame: Bitmap) {
        self.init(width: frame.width, height: frame.height, hasAlpha: false) { frame[$0, $1] }
    }

    /// Transparency becomes white behind a dark drawing, and black behind a light one.
    private init(width: Int, height: Int, hasAlpha: Bool, color: (Int, Int) -> Bitmap.Pixel) {
        func sample(_ x: Int, _ y: Int) -> (brightness: Int, alpha: Int) {
            let (red, green, blue, alpha) = color(x, y)
            return (Self.brightness(red: red, green: green, blue: blue), hasAlpha ? Int(alpha) : 255)
        }
        // A sample of the pixels shows whether the drawing is light or dark.
        var lightness = 0
        for index in stride(from: 0, to: hasAlpha ? width * height : 0, by: 1 + width * height / 100_000) {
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
