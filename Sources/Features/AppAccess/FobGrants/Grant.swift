import FobBroker
import FobLinux
import FobOTP
import FobText
import FobVault

extension RecordKind {
    /// Grants are stored in the accounts' section, so that a request need not decrypt the icons.
    static let grant = RecordKind("grant", flags: .withAccounts)
}

/// One app's permission to get the codes of one account.
package struct Grant: Equatable, Sendable {
    /// Where the codes come from.
    package enum Source: Equatable, Sendable {
        /// An account in the vault, and the version of its `trashed` field. Moving the account to the trash changes
        /// that version, which ends the grant even if the account is restored.
        case vault(RecordID, trashVersion: UInt64)
        /// An account on a security key: the key's salt, which a reset changes, and the account's name on the key.
        case key(salt: [UInt8], name: [UInt8])
    }

    package let id: RecordID
    package let source: Source
    package let accountLabel: String
    package let usage: GrantUsage
    private let record: Record

    /// Fails if the grant's account has been removed.
    init?(id: RecordID, in records: Records) {
        record = records[.grant, id]
        guard let source = Source(record) else { return nil }
        switch source {
        case .key: accountLabel = record[text: "account label"]
        case .vault(let id, _):
            guard let account = records.account(id) else { return nil }
            let wasNeverTrashedSinceApproval = Source(account, in: records) == source
            guard wasNeverTrashedSinceApproval else { return nil }
            accountLabel = account.label
        }
        self.id = id
        self.source = source
        usage = GrantUsage(records[.grantUse, id])
    }

    package var clientID: String { record[text: "client"] }
    package var app: String { record[text: "app"] }
    package var detail: String? { record[flag: "has detail"] ? record[text: "detail"] : nil }
    package var destination: String { record[text: "destination"] }
    package var approvedAt: UnixTime { record[number: "added"] ?? 0 }

    /// A label such as "My VPN (work)". The app supplied it, so it must be escaped for a terminal.
    package var label: String { AccountDetails.label(issuer: app, name: detail ?? "") }

    package var json: JSON {
        [
            "id": id.description, "client_id": clientID, "app": app, "detail": detail,
            "destination": destination,
            "account": accountLabel, "account_id": source.accountID?.description, "approved_at": approvedAt,
            "last_used_at": usage.lastUsedAt, "uses": usage.total,
        ]
    }

    /// Whether the user has agreed that this app may receive the replies.
    func hasApproved(_ handler: URLOpener.Handler) -> Bool { record[flag: Self.field(for: handler)] }

    /// Whether the request names the same client, app, detail and destination. This does not check its secret.
    func isFor(_ request: FetchCodeRequest) -> Bool {
        clientID == request.clientID && app == request.app && detail == request.detail
            && destination == request.success.destination
    }

    /// The name of the field that records the approval of `handler`.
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
