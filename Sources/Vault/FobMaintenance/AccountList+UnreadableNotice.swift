import FobText
import FobVault

extension AccountList {
    /// Says that some records are left out, if any are.
    package var unreadableNotice: Message? {
        guard unreadableCount > 0 else { return nil }
        let text: String = plural(
            unreadableCount,
            one: "This version of Fob cannot read 1 account. It is kept, but not shown.",
            other:
                "This version of Fob cannot read \(unreadableCount.withThousandsSeparators) accounts. They are kept, but not shown."
        )
        return Message(text).suggesting(CommonRemedy.upgrade)
    }
}
