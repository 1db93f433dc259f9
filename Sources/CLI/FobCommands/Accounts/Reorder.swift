import FobAccounts
import FobCommandLine
import FobSession
import FobText
import FobVault

private let first = Option("first", "Move it to the top (the default)")
private let last = Option("last", "Move it to the bottom")
private let before = Option("before", value: "QUERY", "Move it just above this account")
private let after = Option("after", value: "QUERY", "Move it just below this account")
private let to = Option("to", value: "N", "Move it to this position, counting from 1")

extension CommandHandler {
    static let reorder = CommandHandler(
        Command(
            "reorder", operands: "QUERY", count: .oneOrMore, summary: "Move an account in the list",
            details: "Favorites stay above the other accounts.", options: [first, last, before, after, to],
            examples: ["fob reorder github", "fob reorder bank --after google"])
    ) { context in
        let arguments = context.arguments
        try arguments.requireAtMostOne(of: first, last, before, after, to)
        let requestedPosition = try context.number(to, in: .oneOrMore)
        let (vault, account) = try context.findAccount()
        let records = try vault.accountRecords()
        func findNeighbor(_ text: String) throws -> Account {
            try context.session.find(context.requiredQuery(text), in: records.accounts)
        }
        let placement: Placement =
            if let text = arguments[before] {
                .before(try findNeighbor(text))
            } else if let text = arguments[after] {
                .after(try findNeighbor(text))
            } else if let requestedPosition {
                Settings().placement(of: account, at: requestedPosition, among: records.accounts.active)
            } else {
                arguments.has(last) ? .last : .first
            }

        let order = try vault.update { records in
            try records.move(account, placement)
            return Settings().arranged(records.accounts.active)
        }
        let position = (order.firstIndex { $0.id == account.id } ?? 0) + 1
        if records.settings.listOrder != .manual {
            let order = records.settings.listOrder == .name ? "name" : "recent use"
            context.console.warn(
                "Lists are sorted by \(order). Run 'fob config sort manual' to see this order.")
        }
        try context.printResult(
            ["\(account.label) is now number \(position) of \(order.count)"],
            json: account.json.adding(["position": position]))
    }
}
