import FobCodeList
import FobHardware
import FobKeyAccounts
import FobLinux
import FobOTP
import FobSession
import FobVault
import Observation

/// The security keys in the picker. They are read in the background, so that the vault's accounts never wait for them.
@MainActor @Observable final class PickerKeys {
    private(set) var connected = ConnectedKeys()
    /// Whether the keys that were connected at the start have been read, or have taken too long.
    private(set) var hasRead = false
    @ObservationIgnored var didChange: () -> Void = {}
    @ObservationIgnored private var accessKeys: [[UInt8]: Secret] = [:]
    @ObservationIgnored private var watchTask: Task<Void, Never>?
    @ObservationIgnored private var pendingReadCount = 0
    private let readQueue = SerialTaskQueue()
    private let controller: VaultController

    init(controller: VaultController) { self.controller = controller }

    /// Reads the keys now, and whenever one is connected or removed.
    func start() {
        guard watchTask == nil else { return }
        read()
        Task {
            // Another program can keep a key busy for any length of time.
            try? await Task.sleep(for: .seconds(2))
            guard !hasRead, watchTask != nil else { return }
            hasRead = true
            didChange()
        }
        watchTask = Task { [weak self] in
            for await event in CardReader.events() {
                if case .service = event { continue }
                self?.read()
            }
        }
    }

    /// Forgets the accounts and the typed passwords.
    func stop() {
        watchTask?.cancel()
        watchTask = nil
        accessKeys = [:]
        connected = ConnectedKeys()
        hasRead = false
    }

    func readAgainIfExpired() {
        let hasExpiredCode = connected.accounts.contains { $0.hasExpired(at: controller.now) }
        if hasExpiredCode, pendingReadCount == 0 { read() }
    }

    /// Throws if the password is wrong.
    func unlock(_ key: SecurityKey, password: Secret) async throws {
        accessKeys[key.status.salt] = try await controller.perform {
            try key.unlock(password: password, in: $0)
        }
        await read().value
    }

    @discardableResult
    private func read() -> Task<Void, Never> {
        pendingReadCount += 1
        return readQueue.enqueue { [self] in
            let records = controller.accountIndex.records
            let keys = try? await runBlocking { [accessKeys, clock = controller.clock] in
                ConnectedKeys(at: clock.now, records: records, accessKeys: accessKeys)
            }
            pendingReadCount -= 1
            guard watchTask != nil, let keys else { return }
            connected = keys
            hasRead = true
            didChange()
        }
    }
}
