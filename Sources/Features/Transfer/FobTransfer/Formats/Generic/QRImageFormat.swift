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
            throw ImportFileError { "\($0) cannot be read. \(failure)" }
        }
        return try read(texts: texts, with: context)
    }

    static func read(texts: [String], with context: ImportContext) throws -> [ParsedEntry] {
        // One QR code can hold a list of links.
        let texts = texts.map(\.trimmed).flatMap { text in
            let isList = OTPLink.hasKnownScheme(text) && text.contains(where: \.isNewline)
            return isList ? LinkFinder.links(in: Array(text.utf8)) : [text]
        }
        guard !texts.isEmpty else {
            throw ImportFileError(remedy: .useBetterPicture) {
                "\($0) shows no QR code that Fob can read."
            }
        }
        let nonAccounts = texts.compactMap(NonAccountText.init)
        if nonAccounts.count == texts.count, let first = nonAccounts.first {
            throw ImportFileError(remedy: .askForSetupKey) {
                "\($0) shows a QR code that is not an account. \(first.explanation)"
            }
        }
        return texts.flatMap { text in
            guard !OTPLink.hasKnownScheme(text), let other = NonAccountText(text) else {
                return OTPLink.entries(in: text, with: context)
            }
            // Sites often show a QR code for an app store beside the account's, and skipping that is no loss.
            let reason = SkipReason(.notAnAccount, other.explanation, isLoss: false)
            return [ParsedEntry(skipping: "Another QR code", because: reason)]
        }
    }
}
