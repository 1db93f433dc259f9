import FobLinux
import FobOTP
import FobText

/// Reads QR codes through `fob-scan`.
package enum QRScanClient {
    package typealias Scan = () throws -> [String]

    static func scanImage(_ bytes: [UInt8]) throws -> [String] {
        try run(input: bytes)["texts"].items.map(\.string)
    }

    /// - Parameters:
    ///   - confirm: Asks the user a question, and throws unless they agree.
    ///   - withWindowHidden: Runs a scan while the caller's own window is out of the way.
    package static func scanScreen(
        confirm: (String) throws -> Void, withWindowHidden: ((Scan) throws -> [String])? = nil
    )
        throws -> [String]
    {
        let scan: Scan = { try run("screen")["texts"].items.map(\.string) }
        let isAllowed = try run("permission")["allowed"]
        if isAllowed == .bool(false) {
            try confirm("The desktop remembers that screenshots were refused. Have it ask again?")
            _ = try run("forget-permission")
        }
        guard let withWindowHidden else { return try scan() }
        guard !isAllowed.isTrue else { return try withWindowHidden(scan) }
        // GNOME asks for permission only on behalf of the window in front, so the first scan leaves it there. If that
        // scan brought no lasting permission, the user chose the picture, and is not troubled again.
        let texts = try scan()
        return try run("permission")["allowed"].isTrue ? withWindowHidden(scan) : texts
    }

    private static func run(_ arguments: String..., input: [UInt8] = []) throws -> JSON {
        let scanner = Subprocess(arguments: [try ThisProcess.sibling("fob-scan")] + arguments)
        guard let output = try? scanner.output(input: input, limit: 16 << 20, timeout: 180) else {
            throw Failure(
                "The picture reader, fob-scan, failed. Check that zbar and gdk-pixbuf are installed, or try another picture."
            )
        }
        let result = try JSON(parsing: output.revealBytes())
        if let error = result["error"].string.nonBlank { throw Failure(Message(error)) }
        return result
    }
}
