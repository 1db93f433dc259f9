import FobBroker
import FobLinux
import FobOTP
import FobText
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
    package let usage: GrantUsage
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
        (self.id, self.source, usage) = (id, source, GrantUsage(records[.grantUse, id]))
    }

    package var clientID: String { record[text: "client"] }
    package var app: String { record[text: "app"] }
    package var detail: String? { record[flag: "has detail"] ? record[text: "detail"] : nil }
    package var destination: String { record[text: "destination"] }
    package var approvedAt: UnixTime { record[number: "added"] ?? 0 }

    /// `My VPN (work)`. Not yet safe for a terminal.
    package var label: String { AccountDetails.label(issuer: app, name: detail ?? "") }

    package var json: JSON {
        [
            "id": id.description, "client_id": clientID, "app": app, "detail": detail,
            "destination": destination,
            "account": accountLabel, "account_id": source.accountID?.description, "approved_at": approvedAt,
            "last_used_at": usage.lastUsedAt, "uses": usage.total,
        ]
    }

    func trusts(_ handler: URLOpener.Handler) -> Bool { record[flag: Self.field(for: handler)] }

    /// Whether all but the secret is the same.
    func isFor(_ request: FetchCodeRequest) -> Bool {
        (clientID, app, detail, destination) == (
            request.clientID, request.app, request.detail, request.success.destination
        )
    }

    static func field(for handler: URLOpener.Handler) -> String { "handler:" + handler.identity }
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
