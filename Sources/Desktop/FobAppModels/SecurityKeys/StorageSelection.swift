import FobKeyAccounts
import FobSession
import FobText
import FobVault
import Observation

/// Where to save a new account: in the vault, on security keys, or both.
@MainActor @Observable package final class StorageSelection {
    package var isInVault: Bool
    package var needsTouch = false
    /// A key that is unplugged stays selected, so that saving fails instead of silently skipping it.
    package private(set) var selectedKeys: [SecurityKeySection] = []
    package let hasVault: Bool
    private let securityKeys: SecurityKeysModel

    init(_ securityKeys: SecurityKeysModel, hasVault: Bool) {
        self.securityKeys = securityKeys
        self.hasVault = hasVault
        isInVault = hasVault
    }

    package var availableKeys: [SecurityKeySection] {
        securityKeys.usableSections + selectedKeys.filter { !$0.isUsable }
    }

    package func includes(_ key: SecurityKeySection) -> Bool { selectedKeys.contains(key) }

    package func set(_ key: SecurityKeySection, included: Bool) {
        selectedKeys = selectedKeys.filter { $0 != key } + (included ? [key] : [])
    }

    /// Writes an account to every selected destination, and returns whether all of them took it.
    func write(_ details: AccountDetails, in controller: VaultController) async -> Bool {
        let keys = selectedKeys.compactMap(\.key)
        let errorTitle =
            keys.count > 1 || isInVault ? "Could Not Add Account Everywhere" : "Could Not Add Account"
        let written: Void? = await controller.attempt(errorTitle) { [needsTouch, isInVault] session in
            guard !keys.isEmpty else { throw Failure("Choose where to save the account.") }
            try KeyWriter(keys: keys, needsTouch: needsTouch, asking: session.suppliedPrompter).add(
                [details], alsoTo: isInVault ? session.unlock() : nil)
        }
        for section in selectedKeys { await section.read() }
        return written != nil
    }
}
