import FobHardware
import FobKeyAccounts
import FobLinux
import FobOTP
import Observation

/// The connected security keys, with a section for each.
@MainActor @Observable package final class SecurityKeysModel {
    package private(set) var sections: [SecurityKeySection] = [] { didSet { accountsDidChange() } }
    @ObservationIgnored var accountsDidChange: () -> Void = {}
    /// The reason that the smart card service, pcscd, does not answer.
    private var serviceError: KeyError?
    /// Whether it is waiting for one tap on an NFC reader.
    package private(set) var isScanning = false
    /// The access keys derived from typed passwords, by salt, so that each tap need not ask again. Locking discards them.
    @ObservationIgnored var accessKeys: [[UInt8]: Secret] = [:]
    @ObservationIgnored private var accountToCopy: KeyAccount?
    private let controller: VaultController
    @ObservationIgnored private var monitorTask: Task<Void, Never>?

    init(controller: VaultController) {
        self.controller = controller
        monitorTask = Task { [weak self] in for await event in CardReader.events() { self?.receive(event) } }
    }

    deinit { monitorTask?.cancel() }

    /// The sections to show, which leaves out other smart cards and scanned keys whose codes have expired.
    package var visibleSections: [SecurityKeySection] { sections.filter { $0.isVisible(at: controller.now) } }

    var usableSections: [SecurityKeySection] { visibleSections.filter(\.isUsable) }

    package var emptyStateText: String {
        serviceError?.appText
            ?? "Plug in a security key, or place it on an NFC reader. Its codes appear with your other codes."
    }

    package var isServiceStopped: Bool { serviceError == .noService }

    /// Asks systemd to start pcscd, and the desktop then asks for an administrator's password.
    package func startService() async {
        do {
            try await runBlocking { try Subprocess("systemctl", "start", "pcscd.socket").run(timeout: 300) }
        } catch {
            controller.dialogs.showNotice(
                "Could Not Start the Service",
                "Check in your software manager that the package pcscd is installed, or ask your administrator to install and start it."
            )
        }
    }

    /// Reads the key that is on an NFC reader, or else the next one tapped. Its codes stay visible until they expire.
    package func scan() {
        let keysOnReader = sections.filter { $0.reader.transport == .nfc && $0.isPresent }
        keysOnReader.forEach(readScanned)
        isScanning = keysOnReader.isEmpty
    }

    package func cancelScan() {
        isScanning = false
        accountToCopy = nil
    }

    func askForTap(copying account: KeyAccount?) {
        accountToCopy = account
        scan()
        if isScanning { controller.toasts.show("Hold your key to the NFC reader") }
    }

    /// Reads again the keys whose codes have expired.
    package func refresh(at now: UnixTime) { for section in sections { section.refresh(at: now) } }

    private func readScanned(_ section: SecurityKeySection) {
        section.wasScanned = true
        isScanning = false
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
