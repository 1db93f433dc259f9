import FobLinux
import Glibc

/// An empty file beside a vault, which lets a copied secret stay on the clipboard.
///
/// Locking the vault removes the file. The process that holds the clipboard watches it, so nobody needs to find that process.
package struct ClipboardPermit: Sendable {
    package let home: Path

    package init(home: Path) { self.home = home }

    package var folder: Path { home / "run" }

    private var file: Path { folder / "clipboard" }

    package var isRevoked: Bool { file.isAbsent }

    /// Returns false if there is no vault to lock, or the file cannot be made.
    package func grant() -> Bool {
        guard home.isFolder, (try? folder.makeFolder()) != nil else { return false }
        return (try? FileDescriptor(path: file.description, flags: O_RDONLY | O_CREAT)) != nil
    }

    package func revoke() { try? file.remove() }
}
