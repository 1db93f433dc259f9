import FobAccounts
import FobLinux
import FobOTP
import FobText
import FobUnicode
import FobVault

extension Export<String> {
    /// A page to print, with a QR code and the setup key of each account. It runs and fetches nothing.
    ///
    /// - Parameter drawSVG: Draws a link as a QR code, or gives `nil` if it does not fit in one.
    package static func sheet(_ entries: [AccountDetails], at time: UnixTime, drawSVG: (String) -> String?)
        -> Self
    {
        Self(entries, losing: [.favorites, .icons]) { entries in
            """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <meta name="viewport" content="width=device-width">
            <title>Fob accounts</title>
            <style>
            body { font: 11pt/1.4 sans-serif; color: #000; background: #fff; max-width: 180mm; margin: 10mm auto; padding: 0 4mm }
            section { display: flex; gap: 5mm; padding: 3mm 0; border-top: 1px solid #999; break-inside: avoid }
            section > div { min-width: 0; overflow-wrap: anywhere }
            svg { flex: none; width: 42mm; height: 42mm }
            h2 { font-size: 13pt; margin: 3mm 0 0 }
            p { margin: 1mm 0; white-space: pre-wrap }
            code { font-size: 12pt }
            </style>
            </head>
            <body>
            <h1>Fob accounts</h1>
            <p>\(entries.count.counted("account")), as of \(TimeFormat.local(time)). Whoever sees this can make your codes: lock it away.</p>
            \(entries.map { section(for: $0, qrCode: drawSVG($0.uri.reveal())) }.joined(separator: "\n"))
            </body>
            </html>

            """
        }
    }

    private static func section(for entry: AccountDetails, qrCode: String?) -> String {
        let generator = entry.generator
        let key = generator.kind.reveal(generator.secret).groupedInFours()
        let paragraphs = [
            entry.issuer.isEmpty ? "" : text(entry.name), "<code>\(key)</code>",
            text(generator.summary + (generator.pin.map { ", PIN \($0.revealText())" } ?? "")),
            entry.tags.map { text("#\($0)") }.joined(separator: " "),
            TextFile.lines(entry.note).map(text).joined(separator: "\n"),
            qrCode == nil ? "This account is too long for a QR code; type its key." : "",
        ]
        let title = text(entry.issuer.isEmpty ? entry.label : entry.issuer)
        return
            "<section>\(qrCode ?? "")<div><h2>\(title)</h2>\(paragraphs.filter { !$0.isEmpty }.map { "<p>\($0)</p>" }.joined())</div></section>"
    }

    /// The user's text as text, isolated so that its direction affects nothing around it.
    private static func text(_ text: String) -> String {
        text.isEmpty ? "" : "<bdi>\(text.escapingControlCharacters.escapedForMarkup)</bdi>"
    }
}
