import FobHardware
import FobKeys
import FobShell
import FobSupport
import Observation

/// The keys that are within reach, a section each.
@MainActor @Observable package final class KeysScreen {
    package private(set) var sections: [KeySection] = []
    package private(set) var isServiceRunning = true
    /// Whether it is waiting for one tap on an NFC reader.
    package private(set) var isScanning = false
    private let shell: Shell
    @ObservationIgnored private var following: Task<Void, Never>?

    init(shell: Shell) {
        self.shell = shell
        following = Task { [weak self] in for await event in Reader.events() { self?.receive(event) } }
    }

    deinit { following?.cancel() }

    /// Those that are keys, and have not outlasted their scan.
    package var shown: [KeySection] { sections.filter { $0.isShown(at: shell.now) } }

    package var excuse: String {
        isServiceRunning
            ? "Plug one in, or lay it on an NFC reader. Its codes then show beside your others."
            : KeyError.noService.description
    }

    /// The next key that is tapped keeps its codes on the screen until they expire. One on the pad counts.
    package func scan() {
        let resting = sections.filter { $0.reader.transport == .nfc && $0.isPresent }
        for section in resting { section.isKept = true }
        isScanning = resting.isEmpty
    }

    package func cancelScan() { isScanning = false }

    /// Reads again the keys whose codes have expired.
    package func follow(_ now: UnixTime) { for section in sections { section.follow(now) } }

    private func receive(_ event: Reader.Event) {
        switch event {
        case .service(let isRunning): isServiceRunning = isRunning
        case .arrived(let reader):
            let section = KeySection(reader, shell: shell)
            section.isKept = isScanning && reader.transport == .nfc
            if section.isKept { isScanning = false }
            sections = sections.filter { $0.isPresent || $0.reader.name != reader.name } + [section]
            Task { await section.read() }
        case .removed(let reader):
            for section in sections where section.reader == reader { section.isPresent = false }
            sections.removeAll { !$0.isPresent && !$0.isKept }
        @unknown default: break
        }
    }
}
