import FobLinux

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
        let entries = try folder.filesBeneath().filter { $0.path.fileExtension == "gpg" }
        var (candidates, failures) = ([ParsedEntry](), 0)
        for (index, entry) in entries.enumerated() {
            let title = String(entry.path.name.dropLast(".gpg".count))
            guard let text = try OpenPGP.decrypt(ImportFile(path: entry.path).bytes) else {
                // If the first few all fail, the key is missing or the user said no, and would be asked for each.
                failures += 1
                if failures == index + 1, failures == min(3, entries.count) { throw OpenPGP.undecrypted }
                candidates.append(
                    ParsedEntry(issuer: title, name: "") {
                        throw SkipReason(cause: "locked", reason: "gpg could not decrypt it.")
                    })
                continue
            }
            candidates += PassEntry.entries(in: text, title: title, folders: entry.folders, with: context)
        }
        defer { context.leftovers = LeftoverFields() }
        return try context.leftovers.completing(candidates, ignoring: [], with: context)
    }
}

extension Path {
    /// The files in this folder and beneath it, hidden ones aside, each with the folders that lead to it.
    func filesBeneath(via folders: [String] = []) throws -> [(path: Path, folders: [String])] {
        try children().filter { !$0.name.hasPrefix(".") }.flatMap { child in
            guard child.isFolder else { return child.status?.isFile == true ? [(child, folders)] : [] }
            // Links can form a loop.
            let leadsBack = (resolved / "").description.hasPrefix((child.resolved / "").description)
            return leadsBack || folders.count >= 12 ? [] : try child.filesBeneath(via: folders + [child.name])
        }
    }
}
