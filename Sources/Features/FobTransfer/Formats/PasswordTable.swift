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

    static func recognises(_ file: ImportFile) -> Bool {
        CSVTable(file.utf8 ?? [], withColumn: otp) != nil && file.json == .null
    }

    static func read(_ file: ImportFile, with reading: Reading) throws -> [Candidate] {
        guard let table = CSVTable(file.utf8 ?? [], withColumn: otp) else { return [] }
        var hasPasswords = false
        let rows = try table.rows { row in
            hasPasswords = hasPasswords || !row[["password", "loginpassword"]].isEmpty
            return !row[otp].isEmpty
        }
        if hasPasswords { reading.remindOfPasswords(in: file) }
        return rows.map { row in
            // The first part of a KeePass group is its root.
            let groups = row[["group"]].split(separator: "/").dropFirst().map(String.init)
            let tags = row[["tags"]].split { $0 == "," || $0 == ";" }.map(String.init)
            let (title, user) = (row[["title", "name"]], row[["username", "loginusername", "email"]])
            return Link.candidate(inField: row[otp], title: title, user: user, with: reading).with(
                note: TextFile.lines(row[["notes", "note", "extra"]].trimmed).joined(separator: "\n"),
                tags: groups + tags + [row[["folder", "grouping", "vault"]]],
                isFavorite: row[["favorite", "fav"]].meansYes,
                isTrashed: groups.first.map { bins.contains($0.trimmed.lowercased()) } ?? false)
        }
    }
}
