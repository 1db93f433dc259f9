import FobHardware
import FobSession
import FobSupport
import FobVault

/// Which keys the user means. With nothing named it is all of them.
package struct KeyChoice: Sendable {
    private let readers: [String]
    private let serials: [String]

    package init(readers: [String] = [], serials: [String] = []) {
        (self.readers, self.serials) = (readers, serials)
    }

    package var isNamed: Bool { !readers.isEmpty || !serials.isEmpty }

    /// At least one. A card that is no key, such as a bank's, is passed over, and any other trouble is a warning.
    /// - Parameter introducingOne: Whether to ask for its model even if it is the only key.
    package func find(introducingOne: Bool = true, warn: (String) -> Void) throws -> [SecurityKey] {
        func isWanted(_ reader: Reader, by text: String) -> Bool { reader.name.folded.contains(text.folded) }
        var troubles: [KeyError] = []
        let all = try Reader.all()
        let keys = all.filter { reader in
            !serials.isEmpty || readers.isEmpty || readers.contains { isWanted(reader, by: $0) }
        }
        .compactMap { reader in
            do {
                let isIntroduced = introducingOne || all.count > 1 || !serials.isEmpty
                // Longer than another program would wait for a touch.
                guard
                    let key = try withPatience(
                        of: 20, { try SecurityKey(reader, isIntroduced: isIntroduced) })
                else { throw KeyError.inUse }
                return key
            } catch {
                troubles.append(error as? KeyError ?? .malformedReply)
            }
            return nil
        }
        let named =
            readers.map { text in keys.filter { isWanted($0.reader, by: text) } }
            + serials.map { serial in keys.filter { $0.info?.serial.map(String.init) == serial } }
        guard !keys.isEmpty, !named.contains(where: \.isEmpty) else {
            if let trouble = troubles.first(where: { $0 != .noApplet })
                ?? (keys.isEmpty ? troubles.first : nil)
            {
                throw Failure(trouble)
            }
            throw Failure(
                isNamed
                    ? "No key has that serial number or reader. Run 'fob key info' to see those that are there."
                    : "No key was found. Plug one in, or lay it on an NFC reader. If GnuPG has taken it, run 'gpgconf --kill scdaemon'."
            )
        }
        for trouble in troubles where trouble != .noApplet && !isNamed { warn(trouble.description) }
        return isNamed ? keys.filter { key in named.joined().contains { $0.reader == key.reader } } : keys
    }
}

/// The accounts of whatever keys are there, for a list that is mainly the vault's. It asks nothing and never fails.
package struct KeySurvey: Sendable {
    package var accounts: [KeyAccount] = []
    /// Each key that opened, with its own accounts, hidden ones too.
    package var bySalt: [[UInt8]: [KeyAccount]] = [:]
    package var troubles: [String] = []

    package init() {}

    package static var isAnyCardThere: Bool { (try? Reader.all())?.isEmpty == false }

    /// - Parameter records: Those of the vault, if it is open, for the passwords that it remembers.
    package init(at time: UnixTime, records: Records?) {
        for reader in (try? Reader.all()) ?? [] {
            do {
                let key = try SecurityKey(reader)
                if try key.unlock(remembered: records) {
                    let all = try key.accounts(at: time, includingHidden: true)
                    bySalt[key.status.salt] = all
                    accounts += all.filter { !$0.credential.isHidden }
                } else {
                    troubles.append(
                        "\(key.label) needs its password. Run 'fob key list', or 'fob key password remember'."
                    )
                }
            } catch KeyError.noApplet {
            } catch {
                troubles.append(Failure(error).description)
            }
        }
        accounts = accounts.merged
    }

    /// Gives up on a key that another program keeps busy.
    package static func briefly(at time: UnixTime, records: Records?) -> KeySurvey {
        guard isAnyCardThere else { return KeySurvey() }
        var busy = KeySurvey()
        busy.troubles = ["A key is busy, so its accounts are left out."]
        return (try? withPatience(of: 2) { KeySurvey(at: time, records: records) }) ?? busy
    }
}

extension Session {
    /// The one account that `query` means. Among several, the user chooses.
    package func find(_ query: Query, among accounts: [KeyAccount]) throws -> KeyAccount {
        let best = query.best(among: accounts.matching(query), \.subject)
        guard !best.isEmpty else { throw Failure.noKeyAccountMatches }
        return best[
            try choose(
                "account", among: best.map { "\($0.id.short)  \($0.label), on \($0.key.label)" },
                advice: "Add a word, or use an id or --device:")]
    }

    package func choose(among keys: [SecurityKey]) throws -> SecurityKey {
        keys[
            try choose(
                "key", among: keys.map { "\($0.label) (\($0.reader.name))" },
                advice: "Name one with --device or --reader:")]
    }
}
