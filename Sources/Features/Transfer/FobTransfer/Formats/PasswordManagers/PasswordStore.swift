import FobLinux
import FobText

/// A pass store: a folder of entries, each encrypted with gpg.
enum PasswordStore {
    /// A store has a `.gpg-id`, in the folder or above it. A copy of part of one has only `.gpg` files.
    static func isStore(_ folder: Path) throws -> Bool {
        let ancestors = sequence(first: folder.resolved) { $0.parent == $0 ? nil : $0.parent }
        if ancestors.contains(where: { !($0 / ".gpg-id").isAbsent }) { return true }
        let files = try folder.filesBeneath()
        return !files.isEmpty
            && files.allSatisfy { $0.path.fileExtension == "gpg" && !$0.path.name.contains(".json") }
    }

    static func read(_ folder: Path, with context: ImportContext) throws -> [ParsedEntry] {
        let files = try folder.filesBeneath().filter { $0.path.fileExtension == "gpg" }
        var entries: [ParsedEntry] = []
        var failureCount = 0
        for (index, file) in files.enumerated() {
            let title = String(file.path.name.dropLast(".gpg".count))
            guard let text = try OpenPGP.decrypt(ImportFile(path: file.path).bytes) else {
                // If the first few files all fail, the key is missing or the user canceled. Going on would make gpg
                // ask again for every file.
                failureCount += 1
                let allHaveFailed = failureCount == index + 1
                if allHaveFailed, failureCount == min(3, files.count) { throw OpenPGP.cannotDecrypt }
                entries.append(
                    ParsedEntry(skipping: title, because: SkipReason(.locked, "gpg could not decrypt it.")))
                continue
            }
            entries += PassEntry.entries(in: text, title: title, folders: file.folders, with: context)
        }
        defer { context.leftovers = LeftoverFields() }
        return try context.leftovers.appendingUnusedSecrets(to: entries, ignoring: [], with: context)
    }
}
