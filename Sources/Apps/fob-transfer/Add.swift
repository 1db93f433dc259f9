import FobCommandLine
import FobCommands
import FobOTP
import FobSession
import FobSupport
import FobTerminal
import FobVault

func add(_ context: Context) throws {
    let description = try Description(context)
    var reader = try EntryReader(context)
    let entries = try reader.read().map { entry in
        var entry = entry
        try description.apply(to: &entry)
        try entry.checkLimits()
        return entry
    }
    try add(entries, to: context)
    if let shortfall = reader.shortfall { throw shortfall }
}

func add(_ entries: [Entry], to context: Context) throws {
    let (vault, recoveryCode) = try context.unlockOrCreate()
    let (additions, accounts) = try vault.update {
        (try $0.add(entries, at: context.clock.now), $0.accounts.active)
    }
    let byID = Dictionary(accounts.flatMap { account in account.ids.map { ($0, account) } }) { first, _ in
        first
    }
    let results = additions.compactMap { addition in byID[addition.id].map { (addition, $0) } }

    var lines = results.map { Line("\($0.verb) \($1.label)") }
    if entries.count == 1, let (addition, account) = results.first {
        // The site asks for a first code straight away.
        if context.console.isTerminal, let code = try Code(of: account.generator, at: context.clock.now) {
            lines.append("Its code is now " + Line(Code.grouped(code.text), .strong))
        }
        for remark in addition.remarks(on: entries[0], as: account, among: accounts) {
            context.console.warn([remark.text, remark.advice].compactMap(\.self).joined(separator: " "))
        }
    }
    let json: JSON = ["accounts": results.map { $1.json.adding(["status": $0.status]) }]
    try context.finish(lines, json: json.adding(["recovery_code": recoveryCode?.reveal()]))
}

extension Addition {
    fileprivate var status: String {
        switch self {
        case .added: "added"
        case .alreadyThere: "already_there"
        case .restored: "restored"
        }
    }
}
