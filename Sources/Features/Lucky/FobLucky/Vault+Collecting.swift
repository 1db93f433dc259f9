import FobAccounts
import FobLinux
import FobOTP
import FobSession
import FobText
import FobVault

/// The three ways into the collection: fetching a code, following a link, and clicking a notification.
extension Vault {
    /// How long after it has gone a code can still be collected by a link.
    package static let linkLifetime: UInt64 = 300

    /// Collects a code that the user has taken, if it is current and of a chosen kind, and returns that kind.
    ///
    /// The code matters more than the game, so trouble is only a warning, and a busy vault is not waited for.
    @discardableResult
    package func collectIfLucky(_ code: Code, of account: Account, preferences choices: LuckyPreferences)
        -> PatternKind?
    {
        let now = store.clock.now
        guard code.expiresAt == account.generator.expiry(at: now),
            let kind = choices.chosenKind(of: code.text, from: account)
        else {
            return nil
        }
        let sighting = LuckyMatch(
            code: code.text, kind: kind, time: now - now % (account.generator.period ?? 1), account: account)
        do {
            guard try withTimeout(of: 2, { try update { $0.collect(sighting) } }) != nil else {
                throw Failure("The vault is busy.")
            }
            return kind
        } catch {
            store.warn("The collection was not updated. \(error)")
            return nil
        }
    }

    /// Collects a code that a link names. Any program can open a link, so an account must just have shown it.
    package func collect(recentCode code: String) throws -> (sighting: LuckyMatch, isNew: Bool) {
        guard let kind = PatternKind(of: code) else {
            throw Failure("That is not a lucky code. Run 'fob kinds' to see which are.")
        }
        let now = store.clock.now
        let scan = Scan(
            try accountRecords().accounts.active, for: [kind], from: now - min(now, Self.linkLifetime),
            .until(now + 1))
        guard
            let sighting = try scan.blockingBatches.flatMap(\.hits).map(scan.match).last(where: {
                $0.code == code
            })
        else {
            throw Failure(
                "None of your time-based accounts has shown that code in the last \(TimeFormat.duration(Self.linkLifetime)), so it was not collected."
            )
        }
        return (sighting, try update { $0.collect(sighting) })
    }

    /// Collects the codes whose notifications were clicked, perhaps while the vault was locked.
    package func collectClicks() throws {
        let (clicks, now) = (DeviceState(in: store.folder).clicks, store.clock.now)
        guard !clicks.isEmpty else { return }
        try update { records in
            for account in records.accounts.all where account.generator.canBeLucky {
                for click in clicks where click.time <= now && account.ids.contains(click.account) {
                    let code = try account.generator.code(at: click.time)
                    guard let kind = PatternKind(of: code), account.generator.period != nil else { continue }
                    records.collect(LuckyMatch(code: code, kind: kind, time: click.time, account: account))
                }
            }
        }
        try DeviceState.update(in: store.folder) { $0.clicks.removeAll(where: clicks.contains) }
    }
}

/// A click on a notification, waiting in a plain file for the key. So it holds neither the code nor its kind.
private struct Click: Equatable {
    let account: RecordID
    let time: UnixTime
}

extension DeviceState {
    fileprivate var clicks: [Click] {
        get {
            (self[text: "clicks"] ?? "").split(separator: " ").map { $0.split(separator: "@") }.compactMap {
                parts in
                guard parts.count == 2, let account = RecordID(String(parts[0])),
                    let time = UnixTime(parts[1])
                else { return nil }
                return Click(account: account, time: time)
            }
        }
        set {
            let texts = newValue.suffix(1000).map { "\($0.account)@\($0.time)" }
            self[text: "clicks"] = texts.isEmpty ? nil : texts.joined(separator: " ")
        }
    }
}

extension LuckyNotification {
    /// Notes that it was clicked, for `Vault.collectClicks`.
    package func recordClick(in folder: Path) throws {
        try DeviceState.update(in: folder) { $0.clicks.append(Click(account: accountID, time: time)) }
    }
}

package enum CollectLink {
    /// The code in `checkem://CODE` or `fob://collect/CODE`. `nil` for any other link.
    package static func code(in link: String) -> String? {
        guard let prefix = ["checkem://", "fob://collect/"].first(where: link.lowercased().hasPrefix) else {
            return nil
        }
        let code = link.dropFirst(prefix.count)
        // Browsers add a slash to a link that has only a host.
        return String(code.last == "/" ? code.dropLast() : code)
    }
}
