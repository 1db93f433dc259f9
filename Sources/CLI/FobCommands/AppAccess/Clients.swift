import FobCommandLine
import FobGrants
import FobSession
import FobTerminal
import FobText
import FobVault

extension CommandHandler {
    static let clients = CommandHandler(
        Command(
            "clients", summary: "List the apps that may ask for codes",
            details: "The number of uses counts only this computer.")
    ) { context in
        let grants = try context.session.unlock().grants()
        try context.printResult(
            StyledLine.table(
                grants.map {
                    [
                        StyledLine($0.id.short, .dim), StyledLine($0.label),
                        StyledLine($0.accountLabel, .bold),
                        StyledLine($0.usage.summary, .dim), StyledLine($0.destination),
                    ]
                }), json: grants.map(\.json).json)
        if grants.isEmpty {
            context.console.inform("No app has access to codes. Run 'fob help open' to see how an app asks.")
        }
    }

    static let revokeClient = CommandHandler(
        Command(
            "clients revoke", operands: "ID", count: 1...1, summary: "Stop an app from getting codes",
            details:
                "ID is an ID from 'fob clients', the app's name or its client_id. Neither syncing nor restoring a backup undoes this."
        )
    ) { context in
        let name = context.arguments.operands[0].lowercased()
        let vault = try context.session.unlock()
        let revoked = try vault.grants().filter {
            [$0.id.short, $0.id.description, $0.clientID, $0.app.lowercased()].contains(name)
        }
        guard !revoked.isEmpty else {
            throw Failure(
                "No app has that ID.", code: .noSingleMatch, advice: "Run 'fob clients' to see them.")
        }
        try vault.update { $0.revoke(revoked) }
        try context.printResult(
            revoked.map { "\($0.label) no longer gets codes for \($0.accountLabel)" },
            json: revoked.map(\.json).json)
    }
}
