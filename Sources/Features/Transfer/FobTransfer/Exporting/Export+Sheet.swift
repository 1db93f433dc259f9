import FobAccounts
import FobLinux
import FobOTP
import FobText
import FobUnicode
import FobVault

extension Export<String> {
    /// A page to print, with a QR code and the setup key of each account. It runs and fetches nothing.
    ///
    /// - Parameter drawSVG: Draws a link as a QR code, or returns `nil` if it does not fit in one.
    package static func sheet(_ accounts: [AccountDetails], at time: UnixTime, drawSVG: (String) -> String?)
        -> Self
    {
        Self(accounts, losing: [.favorites, .icons]) { accounts in
            let date = TimeFormat.local(time)
            let summary = plural(
                accounts.count, one: "1 account, as of \(date).",
                other: "\(accounts.count.withThousandsSeparators) accounts, as of \(date).")
            let sections = accounts.map { section(for: $0, qrCode: drawSVG($0.uri.reveal())) }
            return """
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
                h3 { font-size: 11pt; margin: 2mm 0 0 }
                ul { margin: 1mm 0; padding: 0; list-style: none }
                ol { margin: 1mm 0; padding: 0; columns: 55mm; list-style-position: inside; font-family: monospace }
                </style>
                </head>
                <body>
                <h1>\(FobSheet.heading)</h1>
                <p>\(summary) Anyone who sees this page can make your codes, so lock it away.</p>
                \(sections.joined(separator: "\n"))
                </body>
                </html>

                """
        }
    }

    /// `FobSheet` reads this structure back.
    private static func section(for account: AccountDetails, qrCode: String?) -> String {
        let generator = account.generator
        let setupKey = generator.kind.reveal(generator.secret).groupedInFours()
        let paragraphs = [
            account.issuer.isEmpty ? "" : escaped(account.name),
            "<code>\(setupKey)</code>",
            escaped(generator.summary + (generator.pin.map { ", PIN \($0.revealText())" } ?? "")),
            account.tags.map { escaped("#\($0)") }.joined(separator: " "),
            TextFile.lines(account.note).map(escaped).joined(separator: "\n"),
            qrCode == nil ? "This account is too long for a QR code. Type its setup key." : "",
        ]
        let title = escaped(account.issuer.isEmpty ? account.label : account.issuer)
        let body = paragraphs.filter { !$0.isEmpty }.map { "<p>\($0)</p>" }.joined()
        return "<section>\(qrCode ?? "")<div><h2>\(title)</h2>\(body)\(lists(of: account))</div></section>"
    }

    private static func lists(of account: AccountDetails) -> String {
        let sites = account.sites.map { "<li>\(escaped($0.description))</li>" }.joined()
        let codes = account.backupCodes.map { code in
            let text = escaped(code.text.revealText())
            return code.isUsed ? "<li><s>\(text)</s></li>" : "<li>\(text)</li>"
        }.joined()
        return (sites.isEmpty ? "" : "<ul>\(sites)</ul>")
            + (codes.isEmpty ? "" : "<h3>Backup codes</h3><ol>\(codes)</ol>")
    }

    /// Escapes the user's text, and isolates it so that its writing direction affects nothing around it.
    private static func escaped(_ text: String) -> String {
        text.isEmpty ? "" : "<bdi>\(text.escapingControlCharacters.escapedForMarkup)</bdi>"
    }
}
