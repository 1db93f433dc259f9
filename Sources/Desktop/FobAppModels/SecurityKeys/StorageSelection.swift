import FobKeyAccounts
import FobSession
import FobText
import FobVault
import Observation

/// Where a new account is to be kept: the vault, some keys, or both.
@MainActor @Observable package final class StorageSelection {
    package var isInVault: Bool
    package var needsTouch = false
    /// One that has been pulled out stays chosen, so that saving fails rather than skips it.
    package private(set) var selectedKeys: [SecurityKeySection] = []
    package let hasVault: Bool
    private let securityKeys: SecurityKeysModel

    init(_ securityKeys: SecurityKeysModel, hasVault: Bool) {
        (self.securityKeys, self.hasVault, isInVault) = (securityKeys, hasVault, hasVault)
    }

    package var availableKeys: [SecurityKeySection] {
        securityKeys.visibleSections.filter(\.isUsable) + selectedKeys.filter { !$0.isUsable }
    }

    package func includes(_ key: SecurityKeySection) -> Bool { selectedKeys.contains(key) }

    package func set(_ key: SecurityKeySection, included: Bool) {
        selectedKeys = selectedKeys.filter { $0 != key } + (included ? [key] : [])
    }

    /// Writes an account everywhere that is chosen, and returns whether it did.
    func write(_ details: AccountDetails, in controller: VaultController) async -> Bool {
        let (keys, needsTouch, isInVault) = (selectedKeys.compactMap(\.key), needsTouch, isInVault)
        let written: Void? = await controller.attempt(
            keys.count > 1 || isInVault ? "Not Added Everywhere" : "Not Added"
        ) { session in
            guard !keys.isEmpty else { throw Failure("Choose where to keep it.") }
            try KeyWriter(keys: keys, needsTouch: needsTouch, asking: session.suppliedPrompter).add(
                [details], alsoTo: isInVault ? session.unlock() : nil)
        }
        for section in selectedKeys { await section.read() }
        return written != nil
    }
}
