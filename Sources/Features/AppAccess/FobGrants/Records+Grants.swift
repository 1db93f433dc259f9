import FobBroker
import FobLinux
import FobOTP
import FobSession
import FobText
import FobVault

extension Records {
    /// The grants that are in effect, oldest first.
    package var grants: [Grant] {
        unpurged(.grant).compactMap { Grant(id: $0.id, in: self) }.sorted {
            ($0.approvedAt, $0.id) < ($1.approvedAt, $1.id)
        }
    }

    /// Purges the grants, so that no merge or restored backup brings them back.
    package mutating func revoke(_ grants: [Grant]) {
        for grant in grants { self[.grant, grant.id].purge() }
    }

    /// Creates a grant. It replaces any earlier grant for the same request, because an app asks again only if it has
    /// lost its secret.
    mutating func approve(
        _ request: FetchCodeRequest, secret: String, for account: CodeSource, handler: URLOpener.Handler?,
        at time: UnixTime
    ) throws -> Grant {
        var record = Record()
        record[text: "client"] = request.clientID
        record[text: "app"] = request.app
        record[flag: "has detail"] = request.detail != nil
        record[text: "detail"] = request.detail ?? ""
        record[text: "destination"] = request.success.destination
        record["proof"] = try request.proof(of: secret)
        record[number: "added"] = time
        switch account.source {
        case .vault(let id, let version):
            record[text: "account"] = id.description
            record[number: "trash version"] = version
        case .key(let salt, let name):
            record["key salt"] = Secret(salt)
            record["key name"] = Secret(name)
            record[text: "account label"] = account.label
        }
        if let handler { record[flag: Grant.field(for: handler)] = true }
        revoke(grants.filter { $0.isFor(request) })
        purgeEndedGrants()
        let id = RecordID.random()
        self[.grant, id] = record
        guard let grant = Grant(id: id, in: self) else {
            throw Failure("The account was removed meanwhile.", remedy: CommonRemedy.tryAgain)
        }
        return grant
    }

    /// The active account with this id. Only that record is decoded, so this is quick in a large vault.
    func account(_ id: RecordID) -> Account? {
        var single = Records()
        single[.account, id] = self[.account, id]
        return single.accounts.active.first
    }

    private mutating func purgeEndedGrants() {
        for (id, record) in unpurged(.grant) {
            guard case .vault(let accountID, let approvedVersion) = Grant.Source(record) else { continue }
            let account = self[.account, accountID]
            let wasRemovedSinceApproval = account.isPurged || account.trashVersion > approvedVersion
            if wasRemovedSinceApproval { self[.grant, id].purge() }
        }
    }

}

extension Vault {
    /// The grants that are in effect, with their usage on this computer.
    package func grants() throws -> [Grant] {
        var records = try accountRecords()
        records.merge(usageLog)
        return records.grants
    }

    /// The grant whose secret the request presents, and the records of that grant's account.
    ///
    /// Every grant's digest is compared in full, so the time that this takes reveals nothing about a wrong secret.
    func grant(provedBy request: FetchCodeRequest) throws -> (grant: Grant, records: Records)? {
        let proof = try request.proof(of: request.secret ?? "")
        let provedGrants = try recordsWithoutAccounts().unpurged(.grant).filter {
            $0.record["proof"] == proof
        }
        guard let (id, record) = provedGrants.first else { return nil }
        let records = try accountRecords { account, _ in account == Grant.Source(record)?.accountID }
        return Grant(id: id, in: records).map { ($0, records) }
    }
}

extension Session {
    /// Revokes the grants of an account that was erased from a security key. If the vault is locked, they are revoked
    /// at their next use instead.
    package func revokeGrants(onKey salt: [UInt8], name: [UInt8]) throws {
        try vaultIfUnlocked()?.update {
            $0.revoke($0.grants.filter { $0.source == .key(salt: salt, name: name) })
        }
    }
}

extension FetchCodeRequest {
    /// A digest of the secret together with every other part of the request that must match its grant.
    fileprivate func proof(of secret: String) throws -> Secret {
        // No part can contain a line break, so two different requests never join to the same text.
        let parts = [clientID, app, detail.map { "=" + $0 } ?? "", success.destination, secret]
        return try OpenSSL.digest(.sha256, of: Secret(parts.joined(separator: "\n").utf8))
    }
}
