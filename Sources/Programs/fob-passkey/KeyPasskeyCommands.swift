import FobAccounts
import FobCommandLine
import FobCommands
import FobPasskeys
import FobSession
import FobTerminal
import FobText
import FobVault

extension CommandHandler {
    static let listKeyPasskeys = CommandHandler(.listPasskeys) { context in
        let contents = try context.makeCeremony().passkeysOnKey()
        let query = context.query
        let passkeys = contents.passkeys.filter { query.matches($0.subject) }
        try context.printResult(
            StyledLine.table(
                passkeys.map {
                    [
                        StyledLine($0.id.short, .dim), StyledLine($0.rpID, .bold), StyledLine($0.name),
                        StyledLine($0.isForAVault ? "unlocks a Fob vault" : "", .dim),
                    ]
                }),
            json: passkeys.map(\.json).json)
        if passkeys.isEmpty, !query.isEmpty { throw noMatch }
        if passkeys.isEmpty, contents.unlistedCount == 0 {
            context.console.inform("The key has no passkeys.")
        }
        context.console.inform(StyledLine(contents.summary, .dim))
    }

    static let deleteKeyPasskey = CommandHandler(.removePasskey) { context in
        let query = try context.requiredQuery()
        let deleted = try context.makeCeremony().deletePasskeyOnKey { passkeys in
            let best = query.best(among: passkeys.filter { query.matches($0.subject) }, \.subject)
            guard !best.isEmpty else { throw noMatch }
            return best[try context.session.choosePasskey(among: best.map { "\($0.id.short)  \($0.label)" })]
        } confirm: {
            try context.confirm("Delete \($0.label) from the key? \($0.deletionWarning)")
        }
        try context.printResult(["Deleted from the key: \(deleted.label)"], json: deleted.json)
    }
}

private var noMatch: Failure {
    Failure(
        "No passkey on the key matches.", code: .noSingleMatch,
        advice: "Run 'fob passkey list --key' to see them.")
}
