/// Pixels of red, green, blue and alpha, row by row. Helper programs return decoded images in this form.
package struct Bitmap: Equatable, Sendable {
    package typealias Pixel = (red: UInt8, green: UInt8, blue: UInt8, alpha: UInt8)

    package let width: Int
    package let height: Int
    package let pixels: [UInt8]

    package init(width: Int, height: Int, pixel: (_ x: Int, _ y: Int) -> Pixel) {
        self.width = width
        self.height = height
        pixels = [UInt8](unsafeUninitializedCapacity: 4 * width * height) { bytes, count in
            while count < 4 * width * height {
                let color = pixel(count / 4 % width, count / 4 / width)
                bytes[count] = color.red
                bytes[count + 1] = color.green
                bytes[count + 2] = color.blue
                bytes[count + 3] = color.alpha
                count += 4
            }
        }
    }

    package init?(width: Int, height: Int, pixels: [UInt8]) {
        guard !pixels.isEmpty, pixels.count == 4 * width * height else { return nil }
        self.width = width
        self.height = height
        self.pixels = pixels
    }

    /// Reads the form that ``encoded`` writes.
    package init?(decoding bytes: [UInt8]) {
        guard bytes.count > 4 else { return nil }
        self.init(
            width: Int(bytes[0]) << 8 | Int(bytes[1]), height: Int(bytes[2]) << 8 | Int(bytes[3]),
            pixels: Array(bytes[4...]))
    }

    /// The width and the height, in two big-endian bytes each, followed by the pixels.
    package var encoded: [UInt8] {
        [width >> 8, width, height >> 8, height].map(UInt8.init(truncatingIfNeeded:)) + pixels
    }

    package subscript(x: Int, y: Int) -> Pixel {
        let start = 4 * (y * width + x)
        return (pixels[start], pixels[start + 1], pixels[start + 2], pixels[start + 3])
    }
}
