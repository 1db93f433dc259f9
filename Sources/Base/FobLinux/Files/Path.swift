import CFobLinux
import FobText
import Glibc

/// The path of a file or a folder.
package struct Path: Hashable, Sendable, CustomStringConvertible {
    package let description: String

    package init(_ text: String) { description = text }

    /// Returns `nil` unless `uri` names a file on this computer.
    package init?(fileURI uri: String) {
        guard uri.hasPrefix("file:///") else { return nil }
        self.init(PercentCoding.decode(uri.utf8.dropFirst("file://".count)))
    }

    package static func / (folder: Path, name: String) -> Path {
        let endsInSlash = folder.description.utf8.last == UInt8(ascii: "/")
        return Path(folder.description + (endsInSlash ? "" : "/") + name)
    }

    package var name: String {
        description.unicodeScalars.split(separator: "/").last.map { String(Substring($0)) } ?? description
    }

    /// What follows the name's last dot, in lowercase.
    package var fileExtension: String {
        guard name.contains("."), let last = name.split(separator: ".").last else { return "" }
        return last.lowercased()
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

    /// Whether this path is known not to exist. It is false for a broken link, and inside a folder that cannot be searched.
    package var isAbsent: Bool {
        var status = stat()
        return lstat(description, &status) != 0 && errno == ENOENT
    }

    /// The status of this file, following links, or `nil` if it cannot be read.
    package var status: FileStatus? {
        var status = stat()
        return stat(description, &status) == 0 ? FileStatus(status) : nil
    }

    package var isLink: Bool {
        var status = stat()
        return lstat(description, &status) == 0 && status.st_mode & S_IFMT == S_IFLNK
    }

    /// Whether this is a link whose target is missing, such as a file on a drive that is not mounted.
    package var isBrokenLink: Bool { isLink && status == nil }

    package var isFolder: Bool { status?.isFolder ?? false }

    /// Whether this is a folder, a pipe, a socket or a device.
    var existsButIsNotAFile: Bool {
        guard let status else { return false }
        return !status.isFile
    }

    package func open() throws(SystemError) -> FileDescriptor { try FileDescriptor(path: description) }

    /// This folder's entries, sorted by name. A missing folder has none.
    package func children() throws -> [Path] {
        guard let folder = opendir(description) else {
            if isAbsent { return [] }
            throw SystemError(summary: "Cannot read \(self)")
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
