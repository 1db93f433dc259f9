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
    package private(set) var chosen: [KeySection] = []
    package let hasVault: Bool
    private let screen: KeysScreen

    init(_ screen: KeysScreen, hasVault: Bool) {
        (self.screen, self.hasVault, isInVault) = (screen, hasVault, hasVault)
    }

    package var keys: [KeySection] { screen.shown.filter(\.isUsable) + chosen.filter { !$0.isUsable } }

    package func includes(_ key: KeySection) -> Bool { chosen.contains(key) }

    package func set(_ key: KeySection, included: Bool) {
        chosen = chosen.filter { $0 != key } + (included ? [key] : [])
    }

    /// Writes an account everywhere that is chosen, and returns whether it did.
    func write(_ entry: AccountDetails, in shell: VaultController) async -> Bool {
        let (keys, needsTouch, isInVault) = (chosen.compactMap(\.key), needsTouch, isInVault)
        let written: Void? = await shell.attempt(
            keys.count > 1 || isInVault ? "Not Added Everywhere" : "Not Added"
        ) { session in
            guard !keys.isEmpty else { throw Failure("Choose where to keep it.") }
            try KeyWriter(keys: keys, needsTouch: needsTouch, asking: session.user).add(
                [entry], alsoTo: isInVault ? session.unlock() : nil)
        }
        for section in chosen { await section.read() }
        return written != nil
    }
}
