import FobTestSupport

extension World {
    /// Everything that decides what can happen next, and what the rules then expect. Worlds with the same
    /// signature behave alike.
    struct Signature: Hashable {
        fileprivate struct OfComputer: Hashable {
            let vault: Contents?
            let newestBackup: Contents?
            let backupKeys: Set<String>
            let folder: Set<Contents>
            let newestPublished: Contents?
            let earlierVaults: Set<Contents>
            let names: [Set<String>]
            let counter: UInt64
            let isSyncing: Bool
        }

        fileprivate let computers: [OfComputer]
        fileprivate let replacedCodes: Set<String>
        fileprivate let broughtBack: Set<String>
    }

    mutating func signature() -> Signature {
        Signature(
            computers: computers.map { signature(of: $0) }, replacedCodes: replacedCodes,
            broughtBack: broughtBack)
    }

    /// Each event that the systematic search tries next.
    func possibleEvents() -> [Event] {
        computers.indices.flatMap { index in
            possibleActions(on: index).map { Event(computer: index, action: $0) }
        }
    }

    /// Picks one of the possible events, or a fault of the sync program. Key changes are rarer than account
    /// changes, as in real use.
    func randomEvent(using random: inout SeededRandom) -> Event {
        let index = random.number(0...computers.count - 1)
        let sender = (index + random.number(1...computers.count - 1)) % computers.count
        let action: Event.Action =
            switch random.number(0...11) {
            case 0...3: .receive(from: sender)
            case 4:
                .receive(from: sender, age: random.number(0...5), isTruncated: random.pick([true, false]))
            case 5: .add
            case 6: .hotp
            case 7: .join
            default: random.pick(possibleActions(on: index))
            }
        return Event(computer: index, action: action)
    }

    private func possibleActions(on index: Int) -> [Event.Action] {
        let computer = computers[index]
        // Only the first and the last of each list are tried, to limit the number of branches.
        let accounts = computer.lastVault?.accounts.sorted() ?? []
        var actions: [Event.Action] = [.add, .hotp, .passwd, .newRecoveryCode, .join, .stopSync]
        if !purged.isEmpty { actions.append(.restorePurged) }
        actions += firstAndLast(of: accounts).map { .purge(account: $0) }
        actions += firstAndLast(of: codes.map(\.name)).map { .recover(code: $0) }
        actions += computers.indices.filter { $0 != index }.map { .receive(from: $0) }
        actions += firstAndLast(of: Array(computer.earlierVaults.indices)).map { .putBack(version: $0) }
        return actions
    }

    private func firstAndLast<Item>(of items: [Item]) -> [Item] {
        Array(items.prefix(1) + items.dropFirst().suffix(1))
    }

    private mutating func signature(of computer: Computer) -> Signature.OfComputer {
        // A backup's name ends in its number.
        let backups = computer.files(in: "home/backups").sorted {
            ($0.path.count, $0.path) < ($1.path.count, $1.path)
        }
        .compactMap { contents(of: $0.bytes) }
        return Signature.OfComputer(
            vault: contents(of: computer.vault), newestBackup: backups.last,
            backupKeys: Set(backups.map(\.key)),
            folder: Set(computer.files(in: "sync").compactMap { contents(of: $0.bytes) }),
            newestPublished: computer.published.last.flatMap { contents(of: $0.bytes) },
            earlierVaults: Set(computer.earlierVaults.compactMap { contents(of: $0) }),
            names: [
                [computer.passphrase], computer.accounts, computer.purged, computer.keys,
                computer.workingCodes,
                computer.revokedCodes,
            ],
            counter: computer.counter, isSyncing: computer.isSyncing)
    }
}
