import FobCommands
import FobLucky
import FobOTP
import FobSession
import FobSupport
import FobTerminal
import FobTransfer
import FobVault

func open(_ context: Context) throws {
    let operand = context.arguments.operands[0]
    let link = try (operand == "-" ? TextFile.firstLine(context.readInput("Link")).revealText() : operand)
        .trimmed
    if let code = CollectLink.code(in: link) {
        let (sighting, isNew) = try context.session.unlock().collect(shown: code)
        let verb = isNew ? "\(sighting.kind.title) Collected" : "Already collected:"
        try context.finish(
            ["\(verb) \(Code.grouped(code)) (\(sighting.kind.name)) from \(sighting.account.label)"],
            json: sighting.json.adding(["new": isNew]))
    } else if Link.hasKnownScheme(link) {
        var reader = try EntryReader(context)
        let entries = try reader.entries(in: Secret(link.utf8), from: "The link")
        // Any web page can open a link.
        try context.confirm("Add \(entries.map(\.label).listed("and"))?")
        try add(entries, to: context)
        if let shortfall = reader.shortfall { throw shortfall }
    } else {
        throw Failure.usage(
            "Fob does not open that link. It knows otpauth://, checkem://CODE and fob://collect/CODE.")
    }
}
