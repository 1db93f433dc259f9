import FobHTTP
import FobIcons
import FobImageDecoding
import FobImages
import FobLinux
import FobOTP
import FobQR
import FobText

// Decodes or fetches one icon for `IconClient`, from standard input to standard output. On a failure it writes the
// error's text instead of an image.

func decode(_ file: [UInt8]) throws -> Bitmap {
    try DecodedImage(
        decoding: file, formats: [.png, .jpeg, .webp, .gif, .bmp, .svg, .ico], side: IconClient.iconSize
    )
    .bitmap
}

/// Returns `nil` if the site answers without the file. Throws if it does not answer.
func download(_ address: String) throws -> [UInt8]? {
    var request = HTTPRequest(address)
    request.followsRedirects = true
    do {
        let response = try request.send()
        return response.status == 200 ? response.body : nil
    } catch .unacceptable { return nil }
}

/// The site's icon as a PNG, or no bytes if it has none at the usual paths.
func icon(of site: IconSite) throws -> [UInt8] {
    for name in ["apple-touch-icon.png", "favicon.ico"] {
        if let file = try download("https://\(site.host)/\(name)"), let bitmap = try? decode(file) {
            return try bitmap.withoutBackground.png()
        }
    }
    return []
}

let output: [UInt8]
do {
    try ThisProcess.harden()
    // A small SVG can ask for any amount of memory.
    ThisProcess.limitMemory(to: 1 << 30)
    let input = try FileDescriptor.standardInput.readAll(limit: IconClient.fileSizeLimit)
    output =
        switch CommandLine.arguments.last.flatMap(IconClient.Operation.init) {
        case .decode: try decode(input.revealBytes()).encoded
        case .convertToPNG: try decode(input.revealBytes()).png()
        case .fetch: try IconSite(address: input.revealText()).map(icon) ?? []
        case nil: throw Failure("This program is run by Fob.")
        }
} catch {
    output = Array(Failure(error).description.utf8)
}
try? FileDescriptor.standardOutput.write(output)
