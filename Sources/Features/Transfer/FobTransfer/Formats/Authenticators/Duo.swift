import FobOTP
import FobText

/// Duo Mobile's `accounts.json`.
enum Duo: ImportFormat {
    static let names = ["duo"]
    static let title = "Duo Mobile"

    static func recognizes(_ file: ImportFile) -> Bool { file.json.items.contains { $0.has("otpGenerator") } }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        file.json.items.map { account in
            let generator = account["otpGenerator"]
            return ParsedEntry(
                issuer: "", name: account["name"].string, secret: generator["otpSecret"].string,
                fields: context.fieldNames.fields(of: account, generator),
                impliedKind: generator["counter"] == .null ? .totp : .hotp)
        }
    }
}
