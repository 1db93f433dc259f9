import FobLinux

/// Where the extension and its native-messaging host are installed.
package struct ExtensionFiles: Sendable {
    let host: String
    /// The extension as Chromium loads it.
    package let unpackedFolder: Path
    /// The extension as Firefox loads it.
    package let archive: Path

    init() throws {
        host = try Helper.extensionHost.path()
        // The extension is in share/fob once installed, and in browser/ in a source tree.
        let prefix = Path(host).parent.parent.parent
        let folder = (prefix / "share/fob").isFolder ? prefix / "share/fob" : prefix / "browser"
        unpackedFolder = folder / "extension"
        archive = folder / "fob.xpi"
    }
}
