import FobSupport

/// Reads QR codes through `fob-scan`.
package enum Scanner {
    static func picture(_ bytes: [UInt8]) throws -> [String] { try texts(arguments: [], input: bytes) }

    package static func screen() throws -> [String] { try texts(arguments: ["screen"], input: []) }

    private static func texts(arguments: [String], input: [UInt8]) throws -> [String] {
        let scanner = Subprocess(arguments: [try ThisProcess.sibling("fob-scan")] + arguments)
        guard let output = try? scanner.output(input: input, limit: 16 << 20, patience: 180) else {
            throw Failure(
                "The picture reader, fob-scan, failed. Check that zbar and gdk-pixbuf are installed, or try another picture."
            )
        }
        let result = try JSON(parsing: output.revealBytes())
        if let error = result["error"].string.nonBlank { throw Failure(error) }
        return result["texts"].items.map(\.string)
    }
}
