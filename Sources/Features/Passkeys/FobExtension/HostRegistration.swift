import FobLinux
import FobText
import Glibc

/// The files that let one browser start Fob's native-messaging host.
struct HostRegistration {
    let browser: InstalledBrowser
    let installed: ExtensionFiles

    /// The folder that the user loads into a browser with Chromium's engine.
    var unpackedFolder: Path { browser.copiesFolder.map { $0 / "extension" } ?? installed.unpackedFolder }

    var isCurrent: Bool { files.allSatisfy { $0.path.smallFileContents == $0.bytes } }

    func write() throws {
        for (path, bytes) in files {
            try browser.checkStaysInSandbox(path)
            try path.parent.makeFolder()
            try path.replace(with: bytes)
        }
        if let launcher, chmod(launcher.description, 0o700) != 0 {
            throw SystemError(summary: "Cannot make \(launcher) executable")
        }
    }

    private var launcher: Path? { browser.copiesFolder.map { $0 / "start-fob" } }

    private var files: [(path: Path, bytes: [UInt8])] {
        let manifests = browser.manifests.map { (path: $0, bytes: Array((manifest.text + "\n").utf8)) }
        guard let launcher else { return manifests }
        let copies = ((try? installed.unpackedFolder.children()) ?? []).map {
            (path: unpackedFolder / $0.name, bytes: $0.smallFileContents ?? [])
        }
        return copies + [(launcher, Array(launcherScript.utf8))] + manifests
    }

    /// Flatpak refuses this until the user lets the browser start programs outside its sandbox.
    private var launcherScript: String {
        let quotedHost = "'\(installed.host.replacing("'", with: "'\\''"))'"
        return """
            #!/bin/sh
            exec flatpak-spawn --host --watch-bus --env=\(BrowserContact.browserVariable)=\(browser.id) \(quotedHost) "$@"

            """
    }

    private var manifest: JSON {
        let isFirefox = browser.make.engine == .firefox
        let path = launcher?.description ?? installed.host
        return
            (["name": ExtensionIdentity.hostName, "description": "Fob", "path": path, "type": "stdio"] as JSON)
            .adding([
                "allowed_extensions": isFirefox ? [ExtensionIdentity.firefoxID] : nil,
                "allowed_origins": isFirefox ? nil : ExtensionIdentity.chromiumOrigins,
            ])
    }
}

extension InstalledBrowser {
    fileprivate var copiesFolder: Path? { sandboxFolder.map { $0 / "data/fob" } }

    /// Whether the browser is connected to any copy of Fob.
    var hasRegistration: Bool { manifests.contains { !$0.isAbsent } }

    /// Removes what ``HostRegistration`` wrote.
    func removeRegistration() throws {
        for path in manifests + [copiesFolder].compactMap(\.self) where !path.isAbsent {
            try checkStaysInSandbox(path.parent)
            try path.removeTree()
        }
    }

    /// A sandboxed browser can put links in its own folder. Following one would change a file outside on its behalf.
    fileprivate func checkStaysInSandbox(_ path: Path) throws {
        guard let sandboxFolder else { return }
        let steps = sequence(first: path, next: \.parent).prefix {
            $0.description.count > sandboxFolder.description.count
        }
        if let link = steps.first(where: \.isLink) {
            throw Failure("\(link) is a link, and Fob follows no link in the folder of \(name).")
        }
    }
}
