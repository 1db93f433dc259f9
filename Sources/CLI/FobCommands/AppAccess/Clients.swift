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
            details: "Uses are those on this computer.")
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
            context.console.inform("No app may ask for codes. See 'fob help open'.")
        }
    }

    static let revokeClient = CommandHandler(
        Command(
            "clients revoke", operands: "ID", count: 1...1, summary: "Stop an app from getting codes",
            details:
                "ID is from 'fob clients', or the app's name or client_id. No sync or restored backup brings it back."
        )
    ) { context in
        let name = context.arguments.operands[0].lowercased()
        let vault = try context.session.unlock()
        let revoked = try vault.grants().filter {
            [$0.id.short, $0.id.description, $0.clientID, $0.app.lowercased()].contains(name)
        }
        guard !revoked.isEmpty else {
            throw Failure("No app has that id. Run 'fob clients' to see them.", code: .noSingleMatch)
        }
        try vault.update { $0.revoke(revoked) }
        try context.printResult(
            revoked.map { "\($0.label) no longer gets codes of \($0.accountLabel)" },
            json: revoked.map(\.json).json)
    }
}
