import FobHardware
import FobKeyAccounts
import FobLinux
import FobOTP
import Observation

/// The keys that are within reach, a section each.
@MainActor @Observable package final class SecurityKeysModel {
    package private(set) var sections: [SecurityKeySection] = []
    /// Why pcscd does not answer.
    private var serviceError: KeyError?
    /// Whether it is waiting for one tap on an NFC reader.
    package private(set) var isScanning = false
    /// Of the passwords that were typed, by salt, so that each tap need not ask again. They go when the vault locks.
    @ObservationIgnored var accessKeys: [[UInt8]: Secret] = [:]
    @ObservationIgnored private var accountToCopy: KeyAccount?
    private let controller: VaultController
    @ObservationIgnored private var monitorTask: Task<Void, Never>?

    init(controller: VaultController) {
        self.controller = controller
        monitorTask = Task { [weak self] in for await event in CardReader.events() { self?.receive(event) } }
    }

    deinit { monitorTask?.cancel() }

    /// Those that are keys, and have not outlasted their scan.
    package var visibleSections: [SecurityKeySection] { sections.filter { $0.isVisible(at: controller.now) } }

    package var emptyStateText: String {
        serviceError?.description
            ?? "Plug one in, or lay it on an NFC reader. Its codes then show beside your others."
    }

    /// The next key that is tapped keeps its codes on the screen until they expire. One on the pad counts.
    package func scan() {
        let keysOnReader = sections.filter { $0.reader.transport == .nfc && $0.isPresent }
        keysOnReader.forEach(readScanned)
        isScanning = keysOnReader.isEmpty
    }

    package func cancelScan() { (isScanning, accountToCopy) = (false, nil) }

    func askForTap(copying account: KeyAccount?) {
        accountToCopy = account
        scan()
        if isScanning { controller.toasts.show("Hold your key to the NFC reader") }
    }

    /// Reads again the keys whose codes have expired.
    package func refresh(at now: UnixTime) { for section in sections { section.refresh(at: now) } }

    private func readScanned(_ section: SecurityKeySection) {
        (section.wasScanned, isScanning) = (true, false)
        Task { [accountToCopy = accountToCopy.take()] in
            await section.read()
            if let accountToCopy, accountToCopy.key.status.salt == section.key?.status.salt {
                await section.copy(accountToCopy.id)
            }
        }
    }

    private func receive(_ event: CardReader.Event) {
        switch event {
        case .service(isRunning: true): serviceError = nil
        case .service(isRunning: false):
            Task { serviceError = try? await runBlocking { ConnectedKeys.serviceError } }
        case .arrived(let reader):
            let section = SecurityKeySection(reader, controller: controller, on: self)
            sections = sections.filter { $0.isPresent || $0.reader.name != reader.name } + [section]
            if isScanning, reader.transport == .nfc {
                readScanned(section)
            } else {
                Task { await section.read() }
            }
        case .removed(let reader):
            for section in sections where section.reader == reader { section.isPresent = false }
            sections.removeAll { !$0.isPresent && !$0.wasScanned }
        }
    }
}
