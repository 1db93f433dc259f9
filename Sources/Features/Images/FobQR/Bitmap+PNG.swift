internal import CFobPNG
import FobImages
import FobText

extension Bitmap {
    package func png() throws -> [UInt8] {
        var image = png_image()
        image.version = 1
        image.width = UInt32(width)
        image.height = UInt32(height)
        image.format = UInt32(PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA)
        var size = 2 * pixels.count + 1024
        var file = [UInt8](repeating: 0, count: size)
        guard png_image_write_to_memory(&image, &file, &size, 0, pixels, 0, nil) != 0 else {
            throw Failure("The PNG could not be made.", remedy: QRCodeRemedy.useSVG)
        }
        return Array(file[..<size])
    }
}
