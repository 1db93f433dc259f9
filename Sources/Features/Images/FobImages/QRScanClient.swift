import FobLinux
import FobOTP
import FobText

/// Reads QR codes through the `fob-scan` helper, so that no image decoder runs in a process that has the vault's key.
package enum QRScanClient {
    package typealias Scan = () throws -> [String]

    package static func scanImage(_ bytes: [UInt8]) throws -> [String] {
        try runHelper(input: bytes)["texts"].items.map(\.string)
    }

    /// - Parameters:
    ///   - confirm: Asks the user a question, and throws unless they agree.
    ///   - withWindowHidden: Runs a scan while the caller's own window is hidden.
    package static func scanScreen(
        confirm: (String) throws -> Void, withWindowHidden: ((Scan) throws -> [String])? = nil
    ) throws -> [String] {
        let scan: Scan = { try runHelper("screen")["texts"].items.map(\.string) }
        // The answer is null if the desktop has not asked the user yet.
        let permission = try runHelper("permission")["allowed"]
        let wasDenied = permission == .bool(false)
        if wasDenied {
            try confirm("The desktop remembers that screenshots were denied. Have it ask again?")
            _ = try runHelper("forget-permission")
        }
        guard let withWindowHidden else { return try scan() }
        if permission.isTrue { return try withWindowHidden(scan) }
        // GNOME asks for permission only on behalf of the window in front, so the window stays for the first scan.
        // If that brings no lasting permission, the user chose the screenshot, and is not asked a second time.
        let texts = try scan()
        let isNowAllowed = try runHelper("permission")["allowed"].isTrue
        return try isNowAllowed ? withWindowHidden(scan) : texts
    }

    private static func runHelper(_ arguments: String..., input: [UInt8] = []) throws -> JSON {
        let scanner = try Subprocess(.scan, arguments: arguments)
        guard let output = try? scanner.output(input: input, limit: 16 << 20, timeout: 180) else {
            throw Failure(
                "The picture reader, fob-scan, failed.", remedy: QRScanRemedy.checkPictureLibraries
            )
        }
        let result = try JSON(parsing: output.revealBytes())
        if let error = result["error"].string.nonBlank { throw Failure(Message(error)) }
        return result
    }
}
