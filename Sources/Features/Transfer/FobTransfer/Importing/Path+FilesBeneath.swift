import FobLinux

extension Path {
    private static let folderDepthLimit = 12

    /// The files in this folder and its subfolders, except hidden ones, each with the folders that lead to it.
    func filesBeneath(via folders: [String] = []) throws -> [(path: Path, folders: [String])] {
        var files: [(path: Path, folders: [String])] = []
        for child in try children() where !child.name.hasPrefix(".") {
            if child.isFolder {
                // A symbolic link to this folder or to one above it would form a loop.
                let formsLoop = (resolved / "").description.hasPrefix((child.resolved / "").description)
                guard !formsLoop, folders.count < Self.folderDepthLimit else { continue }
                files += try child.filesBeneath(via: folders + [child.name])
            } else if let status = child.status, status.isFile {
                files.append((child, folders))
            }
        }
        return files
    }
}
