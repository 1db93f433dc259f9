import FobCommandLine
import FobCommands
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobText
import FobTransfer
import FobVault

/// Runs `fob open` for a link that adds accounts.
func open(_ context: Context) throws {
    let link = try context.readLink()
    guard OTPLink.hasKnownScheme(link) else {
        throw Failure.usage("Fob does not open that link. 'fob help open' lists those that it does.")
    }
    var reader = try NewAccountReader(context)
    let accounts = try reader.accounts(in: Secret(link.utf8), from: "The link")
    let labels = accounts.map(\.label)
    // Any web page can open a link, so the user must agree first.
    if let dialogs = context.session.suppliedPrompter as? DialogPrompter, !context.arguments.has(.yes) {
        let consent = ConsentRequest(
            plural(labels.count, one: "Add an Account?", other: "Add \(labels.count) Accounts?"),
            "This request came from a link. Continue only if you just opened that link.",
            facts: labels.prefix(5).map { ConsentRequest.Fact("Account", String($0.prefix(100))) },
            confirmLabel: "Add")
        let answer = try PromptRateLimiter(context.session).ask(
            consent, of: dialogs, proceed: { try add(accounts, to: context) })
        guard answer != nil else { throw Failure("Nothing was added.") }
        // The site asks for a first code right away, so the app opens to show it.
        try Subprocess(.app).detach(input: "")
    } else {
        try context.confirm("Add \(labels.formattedAsList(.and))?")
        try add(accounts, to: context)
    }
    try reader.checkAllWasAdded()
}
