import FobBroker
import FobOTP
import FobSession
import FobSupport
import FobVault

extension RecordKind {
    /// With the accounts, so that a request need not open the icons.
    static let grant = RecordKind("grant", flags: .withAccounts)
}

/// One app's right to the codes of one account.
package struct Grant: Equatable, Sendable {
    /// Where the codes come from.
    package enum Source: Equatable, Sendable {
        /// With the version of its `trashed` field, so that any removal ends the grant, even one that is undone.
        case vault(RecordID, trashVersion: UInt64)
        /// The key's salt, which a reset changes, and the account's name there.
        case key(salt: [UInt8], name: [UInt8])
    }

    package let id: RecordID
    package let source: Source
    package let accountLabel: String
    package let usage: Usage
    private let record: Record

    /// `nil` once its account has been removed.
    init?(id: RecordID, in records: Records) {
        record = records[.grant, id]
        guard let source = Source(record) else { return nil }
        switch source {
        case .key: accountLabel = record[text: "account label"]
        case .vault(let id, _):
            guard let account = records.account(id), Source(account, in: records) == source else {
                return nil
            }
            accountLabel = account.label
        }
        (self.id, self.source, usage) = (id, source, Usage(records[.grantUse, id]))
    }

    package var clientID: String { record[text: "client"] }
    package var app: String { record[text: "app"] }
    package var detail: String? { record[flag: "has detail"] ? record[text: "detail"] : nil }
    package var destination: String { record[text: "destination"] }
    package var approvedAt: UnixTime { record[number: "added"] ?? 0 }

    /// `My VPN (work)`. Not yet safe for a terminal.
    package var label: String { Entry.label(issuer: app, name: detail ?? "") }

    package var json: JSON {
        [
            "id": id.description, "client_id": clientID, "app": app, "detail": detail,
            "destination": destination,
            "account": accountLabel, "account_id": source.accountID?.description, "approved_at": approvedAt,
            "last_used_at": usage.lastAt, "uses": usage.total,
        ]
    }

    func trusts(_ handler: Launcher.Handler) -> Bool { record[flag: Self.field(for: handler)] }

    /// Whether all but the secret is the same.
    func isFor(_ request: FetchCodeRequest) -> Bool {
        (clientID, app, detail, destination) == (
            request.clientID, request.app, request.detail, request.success.destination
        )
    }

    static func field(for handler: Launcher.Handler) -> String { "handler:" + handler.identity }
}

extension Grant.Source {
    init(_ account: Account, in records: Records) {
        self = .vault(account.id, trashVersion: records[.account, account.id].trashVersion)
    }

    init?(_ record: Record) {
        if let salt = record["key salt"], let name = record["key name"] {
            self = .key(salt: salt.revealBytes(), name: name.revealBytes())
        } else if let id = RecordID(record[text: "account"]) {
            self = .vault(id, trashVersion: record[number: "trash version"] ?? 0)
        } else {
            return nil
        }
    }

    var isOnKey: Bool { accountID == nil }

    var accountID: RecordID? {
        if case .vault(let id, _) = self { id } else { nil }
    }
}

extension Records {
    /// Those that hold, oldest first.
    package var grants: [Grant] {
        living(.grant).compactMap { Grant(id: $0.id, in: self) }.sorted {
            ($0.approvedAt, $0.id) < ($1.approvedAt, $1.id)
        }
    }

    /// A purge, which wins every merge and restore.
    package mutating func revoke(_ grants: [Grant]) {
        for grant in grants { self[.grant, grant.id].purge() }
    }

    /// Takes the place of an earlier approval of the same request, whose secret the app has evidently lost.
    mutating func approve(
        _ request: FetchCodeRequest, secret: String, for account: Lendable, handler: Launcher.Handler?,
        at time: UnixTime
    ) throws -> Grant {
        var record = Record()
        (record[text: "client"], record[text: "app"]) = (request.clientID, request.app)
        (record[flag: "has detail"], record[text: "detail"]) = (request.detail != nil, request.detail ?? "")
        record[text: "destination"] = request.success.destination
        (record["proof"], record[number: "added"]) = (try request.proof(of: secret), time)
        switch account.source {
        case .vault(let id, let version):
            (record[text: "account"], record[number: "trash version"]) = (id.description, version)
        case .key(let salt, let name):
            (record["key salt"], record["key name"], record[text: "account label"]) = (
                Secret(salt), Secret(name), account.label
            )
        }
        if let handler { record[flag: Grant.field(for: handler)] = true }
        revoke(grants.filter { $0.isFor(request) })
        purgeEndedGrants()
        let id = RecordID.random()
        self[.grant, id] = record
        guard let grant = Grant(id: id, in: self) else {
            throw Failure("The account was removed meanwhile. Try again.")
        }
        return grant
    }

    /// Reads that one record alone, which is quick in a large vault.
    func account(_ id: RecordID) -> Account? {
        var alone = Records()
        alone[.account, id] = self[.account, id]
        return alone.accounts.active.first
    }

    private mutating func purgeEndedGrants() {
        for (id, record) in living(.grant) {
            guard case .vault(let account, let version) = Grant.Source(record) else { continue }
            if self[.account, account].isPurged || self[.account, account].trashVersion > version {
                self[.grant, id].purge()
            }
        }
    }

}

extension Vault {
    /// With their use on this computer.
    package func grants() throws -> [Grant] {
        var records = try accountRecords()
        records.merge(ledger)
        return records.grants
    }

    /// The grant that a request proves, and the few records that it needs.
    ///
    /// Every grant's digest is compared in full, so the time tells nothing of near misses.
    func grant(provedBy request: FetchCodeRequest) throws -> (grant: Grant, records: Records)? {
        let proof = try request.proof(of: request.secret ?? "")
        guard
            let (id, record) = try settingsRecords().living(.grant).filter({ $0.record["proof"] == proof })
                .first
        else { return nil }
        let records = try accountRecords { account, _ in account == Grant.Source(record)?.accountID }
        return Grant(id: id, in: records).map { ($0, records) }
    }
}

extension Session {
    /// For when an account is erased from a key. With the vault locked, its grants end at their next use.
    package func endGrants(onKey salt: [UInt8], name: [UInt8]) throws {
        try vaultIfOpen()?.update {
            $0.revoke($0.grants.filter { $0.source == .key(salt: salt, name: name) })
        }
    }
}

extension FetchCodeRequest {
    /// A digest of the secret with all else that must match.
    fileprivate func proof(of secret: String) throws -> Secret {
        // No part can hold a line break.
        let parts = [clientID, app, detail.map { "=" + $0 } ?? "", success.destination, secret]
        return try OpenSSL.digest(.sha256, of: Secret(parts.joined(separator: "\n").utf8))
    }
}
