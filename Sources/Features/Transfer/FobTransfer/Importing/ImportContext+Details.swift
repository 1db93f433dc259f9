import FobOTP
import FobText
import FobVault

extension ImportContext {
    /// The sites among the URLs of an entry. The others, such as an app's ID or a pattern, are counted as not imported.
    func sites(in urls: [String?]) -> [Site] {
        // These stand for "no URL" in LastPass and other apps.
        let placeholders = ["", "http://", "https://", "http://sn"]
        let given = urls.filter { url in
            guard let url = url?.trimmed else { return true }
            return !placeholders.contains(url) && !OTPLink.hasKnownScheme(url)
        }
        let sites = given.compactMap { $0.flatMap(Site.init(found:)) }
        summary.countNotImported(given.count - sites.count, .url)
        let distinct = [Site]().addingNew(sites)
        if distinct.count == Site.countLimit { summary.countNotImported(sites.count - distinct.count, .url) }
        return distinct
    }

    /// Reads the fields whose names say that they hold backup codes.
    ///
    /// - Returns: The codes, and the other fields. A field that cannot be read beyond doubt is among those.
    func backupCodes(in fields: [NamedValue]) -> (codes: [BackupCode], otherFields: [NamedValue]) {
        var codes: [BackupCode] = []
        var otherFields: [NamedValue] = []
        for field in fields {
            guard field.holdsBackupCodes, let list = try? BackupCodeList(parsing: Secret(field.value.utf8))
            else {
                otherFields.append(field)
                continue
            }
            codes += list.codes
            summary.countNotImported(list.skippedLines.count, .otherLine)
        }
        return (codes.withoutRepeats, otherFields)
    }
}

extension NamedValue {
    var holdsBackupCodes: Bool { !value.isEmpty && BackupCodesInNote.mentionsBackupCodes(name.key) }

    /// The URLs in a table's cell, which has commas or line breaks between them.
    var urls: [String] {
        var urls: [String] = []
        for piece in value.split(whereSeparator: { $0 == "," || $0.isNewline }).map(\.trimmed) {
            // A comma can also be part of a URL's query, and what follows it there is no site of the account's.
            let continuesQuery =
                (urls.last?.contains { $0 == "?" || $0 == "#" } ?? false) && !piece.contains("://")
            if !continuesQuery { urls.append(piece) }
        }
        return urls
    }
}

extension ParsedEntry {
    /// A copy with the sites and backup codes of one of Fob's own files, exactly as they were exported.
    func adding(siteTexts: [String], codeTexts: [(text: String, isUsed: Bool)], with context: ImportContext)
        -> ParsedEntry
    {
        let sites = siteTexts.compactMap { try? Site($0) }
        let codes = codeTexts.compactMap { BackupCode(Secret($0.text.utf8), isUsed: $0.isUsed) }
        context.summary.countNotImported(siteTexts.count - sites.count, .url)
        context.summary.countNotImported(codeTexts.count - codes.count, .otherField)
        return adding(sites: sites, backupCodes: codes)
    }
}
