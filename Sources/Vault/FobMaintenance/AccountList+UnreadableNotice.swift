import FobText
import FobVault

extension AccountList {
    /// Says that some records are left out, if any are.
    package var unreadableNotice: String? {
        guard unreadableCount > 0 else { return nil }
        return plural(
            unreadableCount,
            one: "This version of Fob cannot read 1 account. It is kept, but not shown. Upgrade Fob.",
            other:
                "This version of Fob cannot read \(unreadableCount.withThousandsSeparators) accounts. They are kept, but not shown. Upgrade Fob."
        )
    }
}
