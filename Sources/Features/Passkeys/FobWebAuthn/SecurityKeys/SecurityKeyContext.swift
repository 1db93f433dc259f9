import FobLinux
import FobOTP
import FobPrompts

/// The means by which a ceremony with a security key reaches its user, or does without one.
package struct SecurityKeyContext {
    /// `nil` if there is nobody to ask.
    let prompter: (any Prompter)?
    /// A PIN that a script supplied. It is tried once.
    let suppliedPIN: Secret?
    let cancellation: Cancellation
    /// Shows an instruction, such as to touch the key, when there is no prompter.
    let showInstruction: (String) -> Void

    package init(
        prompter: (any Prompter)?, suppliedPIN: Secret?, until cancellation: Cancellation,
        showInstruction: @escaping (String) -> Void
    ) {
        self.prompter = prompter
        self.suppliedPIN = suppliedPIN
        self.cancellation = cancellation
        self.showInstruction = showInstruction
    }
}
