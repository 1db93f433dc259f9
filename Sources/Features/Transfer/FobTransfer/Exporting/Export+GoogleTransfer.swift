import FobVault

extension Export<[String]> {
    private static let accountsPerLink = 10
    /// A QR code holds 2,953 bytes.
    private static let linkLengthLimit = 2900

    /// The links of a Google transfer, one for each QR code.
    ///
    /// - Parameter length: The length that a link should not exceed, so that its QR code fits where it is drawn.
    package static func googleTransfer(_ accounts: [AccountDetails], length: Int = 1500) -> Self {
        let batch = Int32.random(in: 1 ... .max)
        func linkLength(_ encodedAccounts: [[UInt8]]) -> Int {
            GoogleTransfer.link(accounts: encodedAccounts, part: 9999, of: 9999, batch: batch).utf8.count
        }
        func isSupported(_ account: AccountDetails) -> Bool {
            guard let encoded = GoogleTransfer.encode(account) else { return false }
            return linkLength([encoded]) <= linkLengthLimit
        }
        return Self(accounts, where: isSupported, losing: ExportDetail.allCases) { accounts in
            var parts: [[[UInt8]]] = []
            for account in accounts.compactMap(GoogleTransfer.encode) {
                if let last = parts.last, last.count < accountsPerLink, linkLength(last + [account]) <= length
                {
                    parts[parts.count - 1].append(account)
                } else {
                    parts.append([account])
                }
            }
            return parts.enumerated().map { index, part in
                GoogleTransfer.link(accounts: part, part: index, of: parts.count, batch: batch)
            }
        }
    }
}
