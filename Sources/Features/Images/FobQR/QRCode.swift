internal import CFobQREncode
import FobImages
import FobText

/// A QR code, made by libqrencode, that can be drawn as text, as SVG or as a bitmap.
package struct QRCode {
    /// Rows of modules, true where dark, with the light margin that the standard asks for.
    private let rows: [[Bool]]

    private static let margin = 4

    /// Fails if the text is too long for any QR code.
    package init?(_ text: String) {
        // The lowest level of correction gives the largest modules, and a screen is not smudged.
        guard let code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L) else { return nil }
        defer { QRcode_free(code) }
        let width = Int(code.pointee.width)
        let modules = code.pointee.data
        let inside = 0..<width
        let all = -Self.margin..<width + Self.margin
        rows = all.map { y in
            all.map { x in inside.contains(x) && inside.contains(y) && (modules?[y * width + x] ?? 0) & 1 == 1
            }
        }
    }

    /// The columns that ``text(colored:)`` needs. It needs half as many rows.
    package var columns: Int { rows.count - Self.margin }

    /// The code drawn with half-block characters, and with half the margin.
    ///
    /// The blocks are the light modules, so without colors the code suits a dark terminal.
    package func text(colored: Bool) -> String {
        let span = Self.margin / 2..<rows.count - Self.margin / 2
        return stride(from: span.lowerBound, to: span.upperBound, by: 2).map { y in
            let line = span.map { x in ["█", "▀", "▄", " "][(rows[y][x] ? 2 : 0) + (rows[y + 1][x] ? 1 : 0)] }
                .joined()
            return colored ? "\u{1B}[38;5;231;48;5;16m\(line)\u{1B}[0m\n" : line + "\n"
        }.joined()
    }

    package var svg: String {
        var path = ""
        for (y, row) in rows.enumerated() {
            for run in row.indices.split(whereSeparator: { !row[$0] }) {
                path += "M\(run.startIndex) \(y)h\(run.count)v1h-\(run.count)z"
            }
        }
        let side = rows.count
        let pixels = side * 8
        return """
            <svg xmlns="http://www.w3.org/2000/svg" width="\(pixels)" height="\(pixels)" viewBox="0 0 \(side) \(side)" \
            shape-rendering="crispEdges" role="img" aria-label="QR code">\
            <rect width="\(side)" height="\(side)" fill="#fff"/><path d="\(path)" fill="#000"/></svg>
            """
    }

    package var bitmap: Bitmap {
        Bitmap(width: 8 * rows.count, height: 8 * rows.count) { x, y in
            rows[y / 8][x / 8] ? (0, 0, 0, 255) : (255, 255, 255, 255)
        }
    }
}

extension QRCode {
    package init(holdingAccounts link: String) throws {
        guard let code = QRCode(link) else {
            throw Failure("The account is too long for a QR code.", remedy: QRCodeRemedy.shortenName)
        }
        self = code
    }
}
