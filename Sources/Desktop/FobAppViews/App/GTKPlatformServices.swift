import FobAppModels
import FobClipboard
import FobGTK
import FobIcons
import FobLinux

/// The clipboard, the file choosers and printing, through GTK and the desktop portal.
@MainActor final class GTKPlatformServices: PlatformServices {
    private let application: Application
    private let home: Path
    var window: Window?

    init(_ application: Application, home: Path) {
        self.application = application
        self.home = home
    }

    func protectsCopies() async -> Bool { (try? await withClipboard { $0.canProtectCopies }) ?? false }

    func copy(_ secret: String, timeout: UInt64) async -> Clipboard.Outcome {
        if let outcome = try? await withClipboard({ try $0.copy(secret, timeout: timeout) }) {
            return outcome
        }
        WindowClipboard.copy(secret)
        return .unprotected
    }

    func keepRunning(during work: @escaping @MainActor () async -> Void) {
        application.keepRunning(during: work)
    }

    func themeIcon(named name: String) -> Path? { IconTheme.file(named: name, size: IconClient.iconSize) }

    func setWindowHidden(_ isHidden: Bool) async {
        guard isHidden else {
            window?.present()
            return
        }
        window?.hide()
        // The desktop fades a window out, and does not say when it has done so.
        try? await Task.sleep(for: .milliseconds(600))
    }

    func print(_ title: String, lines: @escaping () -> [String]?) async throws {
        try await window?.print(title, lines: lines)
    }

    func chooseFiles(_ title: String) async -> [Path] { await window?.choose(.files, title: title) ?? [] }

    func chooseFolder(_ title: String) async -> Path? { await window?.choose(.folder, title: title).first }

    func chooseSaveLocation(_ title: String, suggestedName name: String) async -> Path? {
        await window?.choose(.saveLocation(forFile: name), title: title).first
    }

    private func withClipboard<Value: Sendable>(_ work: @escaping @Sendable (Clipboard) throws -> Value)
        async throws -> Value
    {
        try await runBlocking { [home] in
            try work(Clipboard(home: home, environment: .current, terminal: nil))
        }
    }
}
