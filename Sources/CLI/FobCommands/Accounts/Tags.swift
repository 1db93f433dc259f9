import FobAccounts
import FobCommandLine
import FobSession
import FobTerminal
import FobText
import FobVault

extension Completion {
    package static let tags = Completion.output(ofCommand: "complete-tags")
}

extension CommandHandler {
    static let tags = CommandHandler(
        Command("tags", summary: "List the tags, with how many accounts have each")
    ) { context in
        let tags = try context.session.unlock().accountRecords().tags.all
        try context.printResult(
            StyledLine.table(
                tags.map { [StyledLine($0.name), StyledLine(accountCount($0.accountCount), .dim)] }),
            json: tags.json)
        if tags.isEmpty { context.console.inform("No tags yet. Add one with 'fob edit QUERY --tag TAG'.") }
    }

    static let renameTag = CommandHandler(
        Command(
            "tags rename", operands: "OLD NEW", count: 2...2, completion: .tags,
            summary: "Rename a tag on every account",
            details: "If NEW is a tag already, the two are merged.", examples: ["fob tags rename dev code"])
    ) { context in
        let operands = context.arguments.operands
        let tag = try context.session.unlock().update { try $0.renameTag(operands[0], to: operands[1]) }
        try context.printResult(
            ["Renamed the tag. #\(tag.name) is now on \(accountCount(tag.accountCount))"], json: tag.json)
    }

    static let removeTag = CommandHandler(
        Command(
            "tags rm", operands: "TAG", count: 1...1, completion: .tags,
            summary: "Take a tag off every account",
            details: "The accounts stay.")
    ) { context in
        let tag = try context.session.unlock().update { try $0.removeTag(context.arguments.operands[0]) }
        try context.printResult(
            ["Removed #\(tag.name) from \(accountCount(tag.accountCount))"], json: tag.json)
    }

    /// The hidden command that shells run to complete a tag. It never asks for the passphrase.
    static let completeTags = CommandHandler(Command("complete-tags", summary: nil)) { context in
        let session = context.session
        guard try session.hasPassphraseFile || session.keySource() != nil else { return }
        let tags = try session.unlock(restartingIdleTimer: false).accountRecords().tags
        try context.console.print(tags.names.map { StyledLine($0) })
    }
}

/// A count such as `2 accounts`.
func accountCount(_ count: Int) -> String { accountAndPasskeyCounts(accounts: count, passkeys: 0) }
