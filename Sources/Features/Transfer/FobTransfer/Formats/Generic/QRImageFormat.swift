import FobImages
import FobText

/// A screenshot or photo of QR codes.
enum QRImageFormat: ImportFormat {
    static let names = ["qr", "google"]
    static let title = "QR codes"

    static func recognizes(_ file: ImportFile) -> Bool { ImageFormat(of: file.bytes) != nil }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let texts: [String]
        do {
            texts = try context.tools.scan(file.bytes)
        } catch let failure as Failure {
            throw ImportFileError("cannot be read. \(failure)")
        }
        return try read(texts: texts, with: context)
    }

    static func read(texts: [String], with context: ImportContext) throws -> [ParsedEntry] {
        let texts = texts.map(\.trimmed).flatMap {
            OTPLink.hasKnownScheme($0) && $0.contains(where: \.isNewline)
                ? LinkFinder.links(in: Array($0.utf8)) : [$0]
        }
        let foreign = texts.compactMap(OTPLink.describeForeign)
        guard !texts.isEmpty else {
            throw ImportFileError(
                "shows no QR code that Fob can read. Try a larger or sharper picture of it.")
        }
        guard foreign.count < texts.count else {
            throw ImportFileError(
                "shows a QR code that is \(foreign[0]), not an account. Ask the site for an authenticator app's code."
            )
        }
        return texts.flatMap { text in
            guard !OTPLink.hasKnownScheme(text), let thing = OTPLink.describeForeign(text) else {
                return OTPLink.entries(in: text, with: context)
            }
            // Pages put an app-store link beside the account's code, and nobody misses that.
            let skip = SkipReason(cause: "not-an-account", reason: "It is \(thing).", isUnusable: false)
            return [ParsedEntry(skipping: "Another QR code", because: skip)]
        }
    }
}
