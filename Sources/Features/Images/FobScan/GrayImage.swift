/// A picture as zbar takes it: one byte of brightness for each pixel, row by row.
package struct GrayImage: Sendable {
    let width: Int
    let height: Int
    let pixels: [UInt8]

    init(width: Int, height: Int, pixel: (_ x: Int, _ y: Int) -> UInt8) {
        self.width = width
        self.height = height
        pixels = [UInt8](unsafeUninitializedCapacity: width * height) { buffer, count in
            guard let start = buffer.baseAddress else { return }
            for y in 0..<height {
                for x in 0..<width { start[y * width + x] = pixel(x, y) }
            }
            count = width * height
        }
    }

    /// The brightness at a point. A point outside the image gives that of the nearest pixel.
    private subscript(x: Int, y: Int) -> Int {
        Int(
            pixels[
                (y < 0 ? 0 : y < height ? y : height - 1) * width + (x < 0 ? 0 : x < width ? x : width - 1)])
    }

    static func brightness(red: UInt8, green: UInt8, blue: UInt8) -> Int {
        (77 * Int(red) + 150 * Int(green) + 29 * Int(blue)) >> 8
    }

    var negative: GrayImage { GrayImage(width: width, height: height) { ~pixels[$1 * width + $0] } }

    /// This image with the light margin that a tightly cropped code lacks.
    var bordered: GrayImage {
        let border = 16
        return GrayImage(width: width + 2 * border, height: height + 2 * border) { x, y in
            let isInside = x >= border && y >= border && x < width + border && y < height + border
            return isInside ? pixels[(y - border) * width + x - border] : 255
        }
    }

    func enlarged(times factor: Int) -> GrayImage {
        GrayImage(width: width * factor, height: height * factor) {
            pixels[$1 / factor * width + $0 / factor]
        }
    }

    /// This image at twice the size, with each new pixel between its old neighbors.
    var smoothlyDoubled: GrayImage {
        GrayImage(width: 2 * width, height: 2 * height) { x, y in
            let left = x / 2
            let right = (x + 1) / 2
            let top = y / 2
            let bottom = (y + 1) / 2
            return UInt8((self[left, top] + self[right, top] + self[left, bottom] + self[right, bottom]) / 4)
        }
    }

    var halved: GrayImage {
        GrayImage(width: (width + 1) / 2, height: (height + 1) / 2) { x, y in
            UInt8(
                (self[2 * x, 2 * y] + self[2 * x + 1, 2 * y] + self[2 * x, 2 * y + 1]
                    + self[2 * x + 1, 2 * y + 1]) / 4)
        }
    }

    /// An unsharp mask, which undoes some of a camera's blur.
    func sharpened(radius: Int) -> GrayImage {
        func blurred(_ image: GrayImage, dx: Int, dy: Int) -> GrayImage {
            GrayImage(width: width, height: height) { x, y in
                var sum = 0
                var step = -radius
                while step <= radius {
                    sum += image[x + step * dx, y + step * dy]
                    step += 1
                }
                return UInt8(sum / (2 * radius + 1))
            }
        }
        let soft = blurred(blurred(self, dx: 1, dy: 0), dx: 0, dy: 1)
        return GrayImage(width: width, height: height) {
            UInt8(clamping: 3 * self[$0, $1] - 2 * soft[$0, $1])
        }
    }
}
