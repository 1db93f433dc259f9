import FobLinux
import FobOTP

/// What became of an imported entry.
package enum ImportResult: Equatable, Sendable {
    case added(RecordID)
    case alreadyThere(RecordID)
    /// Its source had the same secret under the same names before.
    case repeated(RecordID)
    /// The user removed it, and an import does not undo that.
    case inTrash(RecordID)
    case purged
}

extension Records {
    /// Adds what is new in each source. Accounts that the vault knows only ever get a higher counter.
    ///
    /// Within a source, one secret under two names is two accounts, as it was in the app that it came from.
    package mutating func importSources(_ sources: [[AccountDetails]], at time: UnixTime) throws
        -> [[ImportResult]]
    {
        let (before, purged) = (accounts, PurgedSecrets(self))
        var known: [Secret: ImportResult] = [:]
        var undone: [Secret: RecordID] = [:]
        for account in before.trashed {
            if isUndoneImport(account) {
                undone[account.generator.stored] = account.id
            } else {
                known[account.generator.stored] = .inTrash(account.id)
            }
        }
        for account in before.active.reversed() {
            known[account.generator.stored] = .alreadyThere(account.id)
        }

        var (order, addedCount) = (lastOrder, 0)
        var arrivals: [[ImportResult]] = []
        for entries in sources {
            var firsts: [OTPAuthURI: (entry: AccountDetails, id: RecordID)] = [:]
            let source: [ImportResult] = try entries.map { entry in
                if let arrival = known[entry.generator.stored] {
                    if let id = arrival.id, let counter = entry.generator.counter {
                        self[.account, id][counter: AccountField.counter] = counter
                    }
                    return arrival
                }
                guard !purged.contains(entry.generator) else { return .purged }
                let identity = OTPAuthURI(
                    issuer: entry.issuer, name: entry.name, generator: entry.generator.with(counter: 0))
                if let first = firsts[identity] {
                    // As a twin it shows as the same account, and keeps its own note, tags and counter.
                    if entry != first.entry { _ = try insert(entry, order: &order, at: time) }
                    return .repeated(first.id)
                }
                if let id = undone.removeValue(forKey: entry.generator.stored) {
                    self[.account, id].trashedAt = nil
                    self[.account, id].setDetails(entry, replacingNote: false)
                    if let counter = entry.generator.counter {
                        self[.account, id][counter: AccountField.counter] = counter
                    }
                    firsts[identity] = (entry, id)
                    return .added(id)
                }
                addedCount += 1
                try Self.checkRoom(for: addedCount, beside: before.active.count + before.trashed.count)
                let id = try insert(entry, order: &order, at: time)
                firsts[identity] = (entry, id)
                return .added(id)
            }
            for (entry, id) in firsts.values { known[entry.generator.stored] = .alreadyThere(id) }
            arrivals.append(source)
        }
        return arrivals
    }
}

/// An import that is undone goes to the trash, like anything else. Unlike the rest, the next import takes it out again.
extension Records {
    package mutating func undoImport(of ids: Set<RecordID>, at time: UnixTime) {
        for account in accounts.active where !ids.isDisjoint(with: account.ids) {
            change(account) { $0.undoImport(at: time) }
        }
        for id in ids where hasUnpurged(.passkey, id) { self[.passkey, id].undoImport(at: time) }
    }

    package func isUndoneImport(_ account: Account) -> Bool { self[.account, account.id].isUndoneImport }
}

extension Record {
    var isUndoneImport: Bool { trashedAt != nil && self[number: "import undone"] == trashVersion }

    fileprivate mutating func undoImport(at time: UnixTime) {
        trashedAt = time
        self[number: "import undone"] = trashVersion
    }
}

extension ImportResult {
    package var id: RecordID? {
        switch self {
        case .added(let id), .alreadyThere(let id), .repeated(let id), .inTrash(let id): id
        case .purged: nil
        }
    }
}
