import CFobLinux
import FobText
import Glibc

/// A place in the file system.
package struct Path: Hashable, Sendable, CustomStringConvertible {
    package let description: String

    package init(_ text: String) { description = text }

    /// `nil` unless `uri` names a file on this computer.
    package init?(fileURI uri: String) {
        guard uri.hasPrefix("file:///") else { return nil }
        self.init(PercentCoding.decode(uri.utf8.dropFirst("file://".count)))
    }

    package static func / (folder: Path, name: String) -> Path {
        Path(folder.description + (folder.description.utf8.last == UInt8(ascii: "/") ? "" : "/") + name)
    }

    package var name: String {
        description.unicodeScalars.split(separator: "/").last.map { String(Substring($0)) } ?? description
    }

    /// What follows the name's last dot, in lower case.
    package var fileExtension: String {
        name.contains(".") ? name.split(separator: ".").last?.lowercased() ?? "" : ""
    }

    package var parent: Path {
        let scalars = description.unicodeScalars
        let parts = scalars.split(separator: "/").dropLast().map { String(Substring($0)) }
        if scalars.first == "/" { return Path("/" + parts.joined(separator: "/")) }
        return Path(parts.isEmpty ? "." : parts.joined(separator: "/"))
    }

    /// The absolute path with every link followed. The last part need not exist.
    package var resolved: Path {
        guard let real = realpath(description, nil) else {
            return parent == self ? self : parent.resolved / name
        }
        defer { free(real) }
        return Path(String(cString: real))
    }

    /// Whether nothing at all is here. A dangling link, or a folder that cannot be searched, is something.
    package var isAbsent: Bool {
        var status = stat()
        return lstat(description, &status) != 0 && errno == ENOENT
    }

    /// The status of the file here or at the end of the link here.
    package var status: FileStatus? {
        var status = stat()
        return stat(description, &status) == 0 ? FileStatus(status) : nil
    }

    package var isLink: Bool {
        var status = stat()
        return lstat(description, &status) == 0 && status.st_mode & S_IFMT == S_IFLNK
    }

    /// Whether this is a link to nothing, as one into a drive that is not mounted is.
    package var isBrokenLink: Bool { isLink && status == nil }

    package var isFolder: Bool { status?.isFolder == true }

    package func open() throws(SystemError) -> FileDescriptor { try FileDescriptor(path: description) }

    /// What this folder holds, by name. An absent folder holds nothing.
    package func children() throws -> [Path] {
        guard let folder = opendir(description) else {
            if isAbsent { return [] }
            throw SystemError("read \(self)")
        }
        defer { closedir(folder) }
        var names: [String] = []
        while let entry = readdir(folder) {
            let start = UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0)
            names.append(String(cString: start.assumingMemoryBound(to: CChar.self)))
        }
        return names.filter { $0 != "." && $0 != ".." }.sorted().map { self / $0 }
    }
}

/// What `stat` says. It differs whenever the file was changed or replaced.
package struct FileStatus: Hashable, Sendable {
    package let size: Int
    package let inode: Int
    /// The number of its file system.
    package let fileSystem: UInt64
    /// Whether it belongs to this user.
    package let isOwnedByUser: Bool
    private let mode: mode_t
    private let changed: [Int]

    init(_ status: stat) {
        mode = status.st_mode
        size = mode & S_IFMT == S_IFREG ? status.st_size : 0
        inode = Int(truncatingIfNeeded: status.st_ino)
        fileSystem = UInt64(status.st_dev)
        isOwnedByUser = status.st_uid == geteuid()
        changed = [status.st_ctim.tv_sec, status.st_ctim.tv_nsec]
    }

    package var isFile: Bool { mode & S_IFMT == S_IFREG }
    package var isFolder: Bool { mode & S_IFMT == S_IFDIR }
    package var isPrivate: Bool { mode & 0o077 == 0 }
}
