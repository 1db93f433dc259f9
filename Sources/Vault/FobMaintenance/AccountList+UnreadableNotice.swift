import FobText
import FobVault

extension AccountList {
    /// Says that some records are left out, if any are.
    package var unreadableNotice: String? {
        guard unreadableCount > 0 else { return nil }
        return plural(
            unreadableCount, one: "This Fob cannot read 1 account, kept but left out. Upgrade Fob.",
            other:
                "This Fob cannot read \(unreadableCount.withThousandsSeparators) accounts, kept but left out. Upgrade Fob."
        )
    }
}
