import FobOTP
import FobSupport

/// A password manager's CSV. They differ only in what they call their columns.
enum PasswordTable: ImportFormat {
    static let names = ["csv", "apple", "1password", "bitwarden", "keepass", "lastpass", "proton-pass"]

    private static let otp = [
        "logintotp", "otpauth", "totp", "onetimepassword", "otpurl", "otpsecret", "otp",
    ]
    /// KeePassXC exports its bin as a group, in the user's language.
    private static let bins = [
        "recycle bin", "papierkorb", "corbeille", "papelera", "cestino", "prullenbak", "lixeira",
        "reciclagem", "kosz", "корзина",
        "回收站", "ゴミ箱",
    ]

    static func recognises(_ file: ImportFile) -> Bool { table(in: file) != nil }

    private static func table(in file: ImportFile) -> CSVTable? {
        let companions = [
            "title", "name", "username", "loginusername", "email", "password", "loginpassword", "issuer",
            "url",
        ]
        return file.isJSONOrXML ? nil : CSVTable(file.utf8 ?? [], withColumn: otp, beside: companions)
    }

    static func read(_ file: ImportFile, with reading: Reading) throws -> [Candidate] {
        guard let table = table(in: file) else { return [] }
        var hasPasswords = false
        let rows = try table.rows { row in
            hasPasswords = hasPasswords || !row[["password", "loginpassword"]].isEmpty
            return !row[otp].isEmpty || strayLink(in: row) != nil
        }
        if hasPasswords { reading.remindOfPasswords(in: file) }
        reading.checkEnd(of: file, links: rows.map { $0[otp] }.filter { $0.hasPrefix("otpauth") })
        return rows.map { row in
            // Its columns cannot be trusted: the note could be the password.
            if let link = strayLink(in: row) { return Link.candidate(in: link, with: reading) }
            // The first part of a KeePass group is its root.
            let groups = row[["group"]].split(separator: "/").dropFirst().map(String.init)
            let tags = row[["tags"]].split { $0 == "," || $0 == ";" }.map(String.init)
            let (title, user) = (
                row[["title", "name", "issuer"]], row[["username", "loginusername", "email"]]
            )
            return Link.candidate(inField: row[otp], title: title, user: user, with: reading) { secret in
                try Generator(
                    secret: secret, algorithm: row[["algorithm"]], digits: row[["digits"]],
                    period: row[["period"]])
            }.with(
                note: TextFile.lines(row[["notes", "note", "extra"]].trimmed).joined(separator: "\n"),
                tags: groups + tags + [row[["folder", "grouping", "vault"]]],
                isFavorite: row[["favorite", "fav"]].meansYes,
                isTrashed: groups.first.map { bins.contains($0.trimmed.lowercased()) } ?? false)
        }
    }

    /// A link that is in some other column than its own.
    private static func strayLink(in row: CSVTable.Row) -> String? {
        guard row[otp].isEmpty || row.isOverlong && !Link.hasKnownScheme(row[otp].trimmed) else { return nil }
        return row.cells.map(\.trimmed).first { $0.hasPrefix("otpauth://") }
    }
}
