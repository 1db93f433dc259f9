import FobImages
import FobLinux
import FobOTP
import FobText

/// Decodes and fetches icons through `fob-icon`, which never has a vault's key.
package enum IconClient {
    package enum Operation: String {
        case decode = "show"
        case convertToPNG = "keep"
        case fetch = "fetch"
    }

    package enum FetchResult: Equatable, Sendable {
        case picture(Secret)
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

    /// A small PNG of any picture.
    package static func icon(from file: Path) throws -> Secret {
        let picture = try call(.convertToPNG, file.open().readAll(limit: fileSizeLimit).revealBytes())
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

    /// A host goes by standard input too, since it tells where the user has an account.
    private static func call(_ verb: Operation, _ input: [UInt8]) throws -> Secret {
        try Subprocess(ThisProcess.sibling("fob-icon"), verb.rawValue).output(
            input: input, limit: 1 << 20, timeout: 30)
    }
}
