import FobAccounts
import FobCommandLine
import FobCommands
import FobKeyAccounts
import FobLinux
import FobTerminal
import FobText
import FobVault

func add(_ context: Context) throws { try withEntries(of: context) { try add($0, to: context) } }

func addToKeys(_ context: Context) throws {
    try withEntries(of: context) { entries in
        let (writer, isInVault) = (try context.keyWriter(), context.arguments.has(.alsoInVault))
        try writer.validate(entries, alsoInVault: isInVault)
        let vault = try isInVault ? context.unlockOrCreate() : nil
        var written: [(entry: AccountDetails, key: SecurityKey)] = []
        let result = Result { try writer.add(entries, alsoTo: vault) { written.append(($0, $1)) } }
        if !written.isEmpty {
            try context.printResult(
                written.map { "Added \($0.label) to \($1.label)\(isInVault ? " and the vault" : "")" },
                json: writer.json(of: written.map(\.entry), isInVault: isInVault, at: context.clock.now))
        }
        try result.get()
    }
}

private func withEntries(of context: Context, _ add: ([AccountDetails]) throws -> Void) throws {
    let description = try AccountOptions(context)
    var reader = try NewAccountReader(context)
    try add(
        reader.read().map { entry in
            var entry = entry
            try description.apply(to: &entry)
            try entry.checkLimits()
            return entry
        })
    try reader.checkAllWasAdded()
}

func add(_ entries: [AccountDetails], to context: Context) throws {
    let vault = try context.unlockOrCreate()
    let (additions, accounts) = try vault.update {
        (try $0.add(entries, at: context.clock.now), $0.accounts.active)
    }
    let byID = accounts.byID
    let results = additions.compactMap { addition in byID[addition.id].map { (addition, $0) } }

    var lines = results.map { StyledLine("\($0.verb) \($1.label)") }
    if entries.count == 1, let (addition, account) = results.first {
        // The site asks for a first code straight away.
        if context.console.isTerminal, let code = try Code(of: account.generator, at: context.clock.now) {
            lines.append("Its code is now " + StyledLine(Code.grouped(code.text), .bold))
        }
        for remark in addition.remarks(on: entries[0], as: account, among: accounts) {
            context.console.warn(
                Message([remark.text, remark.advice].compactMap(\.self).joined(separator: " ")))
        }
    }
    let json: JSON = ["accounts": results.map { $1.json.adding(["status": $0.status]) }]
    try context.printResult(lines, json: json)
}

extension AddResult {
    fileprivate var status: String {
        switch self {
        case .added: "added"
        case .alreadyThere: "already_there"
        case .restored: "restored"
        }
    }
}
