import FobAccounts
import FobCommandLine
import FobSession
import FobText
import FobVault

private let first = Option("first", "To the top (the default)")
private let last = Option("last", "To the bottom")
private let before = Option("before", value: "QUERY", "Just above this account")
private let after = Option("after", value: "QUERY", "Just below this account")
private let to = Option("to", value: "N", "To this place, counting from 1")

extension CommandHandler {
    static let reorder = CommandHandler(
        Command(
            "reorder", operands: "QUERY", count: .oneOrMore, summary: "Move an account in the list",
            details: "Favorites stay above the other accounts.", options: [first, last, before, after, to],
            examples: ["fob reorder github", "fob reorder bank --after google"])
    ) { context in
        let arguments = context.arguments
        try arguments.requireAtMostOne(of: first, last, before, after, to)
        let place = try context.number(to, in: .oneOrMore)
        let (vault, account) = try context.findAccount()
        let records = try vault.accountRecords()
        func other(_ text: String) throws -> Account {
            try context.session.find(context.requiredQuery(text), in: records.accounts)
        }
        let placement: Placement =
            try arguments[before].map { .before(try other($0)) } ?? arguments[after].map {
                .after(try other($0))
            }
            ?? place.map { Settings().placement(of: account, at: $0, among: records.accounts.active) }
            ?? (arguments.has(last) ? .last : .first)

        let order = try vault.update { records in
            try records.move(account, placement)
            return Settings().arranged(records.accounts.active)
        }
        let position = (order.firstIndex { $0.id == account.id } ?? 0) + 1
        if records.settings.sortsByName {
            context.console.warn("Lists are sorted by name. Run 'fob config sort manual' to see this order.")
        }
        try context.printResult(
            ["\(account.label) is now number \(position) of \(order.count)"],
            json: account.json.adding(["position": position]))
    }
}
