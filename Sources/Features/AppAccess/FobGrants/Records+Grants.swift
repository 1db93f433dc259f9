import FobBroker
import FobLinux
import FobOTP
import FobSession
import FobText
import FobVault

extension Records {
    /// Those that hold, oldest first.
    package var grants: [Grant] {
        unpurged(.grant).compactMap { Grant(id: $0.id, in: self) }.sorted {
            ($0.approvedAt, $0.id) < ($1.approvedAt, $1.id)
        }
    }

    /// A purge, which wins every merge and restore.
    package mutating func revoke(_ grants: [Grant]) {
        for grant in grants { self[.grant, grant.id].purge() }
    }

    /// Takes the place of an earlier approval of the same request, whose secret the app has evidently lost.
    mutating func approve(
        _ request: FetchCodeRequest, secret: String, for account: CodeSource, handler: URLOpener.Handler?,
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
        for (id, record) in unpurged(.grant) {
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
        records.merge(usageLog)
        return records.grants
    }

    /// The grant that a request proves, and the few records that it needs.
    ///
    /// Every grant's digest is compared in full, so the time tells nothing of near misses.
    func grant(provedBy request: FetchCodeRequest) throws -> (grant: Grant, records: Records)? {
        let proof = try request.proof(of: request.secret ?? "")
        guard
            let (id, record) = try settingsRecords().unpurged(.grant).filter({ $0.record["proof"] == proof })
                .first
        else { return nil }
        let records = try accountRecords { account, _ in account == Grant.Source(record)?.accountID }
        return Grant(id: id, in: records).map { ($0, records) }
    }
}

extension Session {
    /// For when an account is erased from a key. With the vault locked, its grants end at their next use.
    package func revokeGrants(onKey salt: [UInt8], name: [UInt8]) throws {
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
