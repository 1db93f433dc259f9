import FobImages
import FobLinux
import FobOTP
import FobText

/// Decodes and fetches icons through `fob-icon`, which never has a vault's key.
package enum IconClient {
    /// The argument of `fob-icon`.
    package enum Operation: String {
        case decode = "show"
        case convertToPNG = "keep"
        case fetch = "fetch"
    }

    package enum FetchResult: Equatable, Sendable {
        case picture(Secret)
        /// The site answered, but has no icon.
        case missing
        case unreachable

        package var picture: Secret? { if case .picture(let picture) = self { picture } else { nil } }
    }

    /// The longer side of an icon, in pixels.
    package static let iconSize = 96
    package static let fileSizeLimit = 32 << 20

    package static func bitmap(of picture: Secret) throws -> Bitmap? {
        try Bitmap(decoding: call(.decode, picture.revealBytes()).revealBytes())
    }

    /// Converts an image file to a small PNG.
    package static func icon(from file: Path) throws -> Secret {
        let picture = try call(.convertToPNG, file.open().readAll(limit: fileSizeLimit).revealBytes())
        // If the output is not a PNG, it is the reason why not.
        guard picture.withUnsafeBytes({ ImageFormat(of: $0) }) == .png else {
            throw Failure("\(file.name) cannot be used. \(picture.revealText())")
        }
        return picture
    }

    package static func fetch(from site: IconSite) throws -> FetchResult {
        let output = try call(.fetch, Array(site.host.utf8))
        if output.withUnsafeBytes({ ImageFormat(of: $0) }) == .png { return .picture(output) }
        return output.isEmpty ? .missing : .unreachable
    }

    /// Even a host name is passed on standard input, because it reveals where the user has an account.
    private static func call(_ operation: Operation, _ input: [UInt8]) throws -> Secret {
        try Subprocess(.icon, operation.rawValue).output(
            input: input, limit: 1 << 20, timeout: 30)
    }
}
