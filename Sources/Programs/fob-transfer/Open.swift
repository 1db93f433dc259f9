import FobCommandLine
import FobCommands
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobText
import FobTransfer
import FobVault

/// The part of `fob open` that adds accounts.
func open(_ context: Context) throws {
    let link = try context.readLink()
    guard OTPLink.hasKnownScheme(link) else {
        throw Failure.usage("Fob does not open that link. 'fob help open' lists those that it does.")
    }
    var reader = try NewAccountReader(context)
    let entries = try reader.entries(in: Secret(link.utf8), from: "The link")
    let labels = entries.map(\.label)
    // Any web page can open a link.
    if let dialogs = context.session.suppliedPrompter as? DialogPrompter, !context.arguments.has(.yes) {
        let consent = ConsentRequest(
            "Add \(labels.count == 1 ? "an Account" : "\(labels.count) Accounts")?",
            "A link asks for this. Agree only if you have just opened it.",
            facts: labels.prefix(5).map { ConsentRequest.Fact("Account", String($0.prefix(100))) },
            confirmLabel: "Add")
        guard
            try PromptRateLimiter(context.session).ask(
                consent, of: dialogs, proceed: { try add(entries, to: context) }) != nil
        else {
            throw Failure("Nothing was added.")
        }
        // The site asks for a first code straight away.
        try Subprocess(ThisProcess.sibling("fob-app")).detach(input: "")
    } else {
        try context.confirm("Add \(labels.formattedAsList("and"))?")
        try add(entries, to: context)
    }
    try reader.checkAllWasAdded()
}
