import FobSupport

/// A pass store. Only the links in its entries are kept: any other line could be a password.
enum PasswordStore {
    static func isStore(_ folder: Path) throws -> Bool {
        try !(folder / ".gpg-id").isAbsent || !entries(in: folder).isEmpty
    }

    static func read(_ folder: Path, with reading: Reading) throws -> [Candidate] {
        let entries = try entries(in: folder)
        var (candidates, failures) = ([Candidate](), 0)
        for (index, entry) in entries.enumerated() {
            let title = String(entry.path.name.dropLast(".gpg".count))
            guard let text = try OpenPGP.decrypt(ImportFile(path: entry.path).bytes) else {
                // If the first few all fail, the key is missing or the user said no, and would be asked for each.
                failures += 1
                if failures == index + 1, failures == min(3, entries.count) { throw OpenPGP.undecrypted }
                candidates.append(
                    Candidate(issuer: title, name: "") {
                        throw Skip(cause: "locked", reason: "gpg could not decrypt it.")
                    })
                continue
            }
            candidates += LinkList.links(in: text).map {
                Link.candidate(inField: $0, title: title, user: "", with: reading).with(tags: entry.folders)
            }
        }
        return candidates
    }

    /// The depth is bounded, since links can form a loop.
    private static func entries(in folder: Path, under folders: [String] = []) throws -> [(
        path: Path, folders: [String]
    )] {
        try folder.children().filter { !$0.name.hasPrefix(".") }.flatMap { child in
            guard child.isFolder else {
                return child.suffix == "gpg" && child.status?.isFile == true ? [(child, folders)] : []
            }
            let leadsBack = (folder.resolved / "").description.hasPrefix((child.resolved / "").description)
            return leadsBack || folders.count >= 12
                ? [] : try entries(in: child, under: folders + [child.name])
        }
    }
}
