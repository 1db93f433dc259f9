import FobOTP
import FobText
import FobVault

/// What a set-up page shows of a new account. The page may have chosen any of it.
package struct PageOffer {
    /// The accounts of the most trustworthy source that has any.
    struct Found {
        let accounts: [AccountDetails]
        let source: String
    }

    private let chosen: String
    private let qrTexts: [String]
    private let links: [String]
    private let keys: [String]

    /// A shorter selection is more likely a word, which is valid base32 too.
    private static let shortestKey = 16

    /// - Parameter chosen: The text that the user selected, or the link that they clicked.
    package init(chosen: String = "", qrTexts: [String] = [], links: [String] = [], keys: [String] = []) {
        self.chosen = chosen.trimmed
        self.qrTexts = qrTexts
        self.links = links
        self.keys = keys
    }

    /// The user's choice comes first, and then what they can see. A link comes before a bare key, because only a
    /// link has the names and the parameters.
    func accounts(on page: WebPageAddress) throws -> Found {
        if Self.isLink(chosen) { return Found(accounts: try read([chosen], on: page), source: "The link") }
        let scanned = try read(qrTexts.filter(Self.isLink), on: page)
        let linked = Result { try read(links, on: page) }
        if let selected = selectedKey.flatMap({ account(fromKey: $0, on: page) }) {
            let full = (scanned + ((try? linked.get()) ?? [])).first {
                $0.generator.secret == selected.generator.secret
            }
            return Found(accounts: [full ?? selected], source: "The setup key that you selected")
        }
        if !scanned.isEmpty { return Found(accounts: scanned, source: "The QR code on the page") }
        if !links.isEmpty { return Found(accounts: try linked.get(), source: "A link on the page") }
        let shown = Self.distinct(keys.compactMap { account(fromKey: $0, on: page) })
        guard shown.count == 1 else {
            throw Failure(
                shown.isEmpty
                    ? "The page shows no QR code or setup key that Fob can read."
                    : "The page shows several texts that could be a setup key.",
                remedy: CodeRequestRemedy.showQRCodeOrSelectKey)
        }
        return Found(accounts: shown, source: "The setup key on the page")
    }

    /// The selection, if it has the form of a key. A sentence is valid base32 too, but its words differ in length.
    /// A selection that missed a few characters stands for the whole key.
    private var selectedKey: String? {
        let lengths = Self.groups(of: chosen).map(\.count)
        guard lengths.reduce(0, +) >= Self.shortestKey else { return nil }
        let selected = Self.groups(of: chosen).joined()
        if let whole = keys.first(where: { Self.groups(of: $0).joined().contains(selected) }) { return whole }
        return Set(lengths.dropLast()).count <= 1 && lengths.max() == lengths.first ? chosen : nil
    }

    private static func groups(of key: String) -> [Substring] {
        key.uppercased().split { $0.isWhitespace || $0 == "-" }
    }

    private static func isLink(_ text: String) -> Bool { text.lowercased().hasPrefix("otpauth://") }

    private func read(_ links: [String], on page: WebPageAddress) throws -> [AccountDetails] {
        let accounts = try links.map { link in
            var details = AccountDetails(try OTPAuthURI(parsing: link))
            if details.issuer.isEmpty { details.issuer = page.registrableDomain }
            try details.checkLimits()
            return details
        }
        return Self.distinct(accounts)
    }

    private func account(fromKey key: String, on page: WebPageAddress) -> AccountDetails? {
        guard key.count(where: { $0.isLetter || $0.isNumber }) >= Self.shortestKey,
            let secret = try? Generator.Kind.totp.secret(from: key),
            let generator = try? GeneratorParameters(kind: .totp).generator(secret: secret)
        else { return nil }
        return AccountDetails(issuer: page.registrableDomain, name: "", generator: generator)
    }

    private static func distinct(_ accounts: [AccountDetails]) -> [AccountDetails] {
        var secrets: Set<Secret> = []
        return accounts.filter { secrets.insert($0.generator.secret).inserted }
    }
}
