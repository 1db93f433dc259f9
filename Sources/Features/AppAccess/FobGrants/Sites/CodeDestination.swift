import FobPrompts
import FobSession
import FobText
import FobVault

/// The page that a code is for, and how the code gets there.
package struct CodeDestination: Sendable {
    package let origin: String
    package let page: WebPageAddress
    /// Whether the page has a field for the code. If not, the code is copied.
    package let hasField: Bool

    package init(origin: String, page: WebPageAddress, hasField: Bool) {
        self.origin = origin
        self.page = page
        self.hasField = hasField
    }

    /// The word on the buttons.
    var verb: String { hasField ? "Fill" : "Copy" }
}

extension Session {
    /// Unlocks the vault. If that needs the user, they are told what it is for.
    func unlock(to purpose: String, at destination: CodeDestination) throws -> Vault {
        if try isLocked() {
            suppliedPrompter?.tell(
                "Unlock Fob to \(purpose) at \(destination.origin). The site never sees what you type.")
        }
        return try unlock()
    }

    /// An answer does not count if Fob was locked while the dialog was open.
    func askAboutSite(_ consent: ConsentRequest) throws -> Int? {
        try failingIfLocked { try suppliedPrompter?.ask(consent) }
    }
}
