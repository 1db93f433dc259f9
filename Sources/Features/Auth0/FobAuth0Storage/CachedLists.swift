import FobAuth0
import FobLinux
import FobText
import FobVault

extension RecordKind {
    /// The lists that a tenant last sent. They are in the usage log, under the ID of their login.
    fileprivate static let cachedLists = RecordKind("auth0 lists", flags: .local)
}

/// A list that is cached between runs, because Auth0 allows only a few requests a minute.
private enum CachedList: String {
    case factors = "factors"
    case methods = "methods"

    var timeField: String { "\(rawValue) time" }

    /// The seconds for which the list is used.
    var lifetime: UInt64 {
        switch self {
        case .factors: 3600
        case .methods: 300
        }
    }
}

extension Vault {
    /// The account of a saved login, which starts with the cached lists that are still fresh.
    package func account(of login: SavedLogin, route: Login.Route) -> MyAccount {
        let record = usageLog[.cachedLists, login.tenant.recordID]
        func items(of list: CachedList) -> [JSON]? {
            guard !login.hasEnded, isFresh(list, in: record, of: login) else { return nil }
            return (try? JSON(parsing: record[text: list.rawValue]))?.items
        }
        return MyAccount(
            login.tenant, tokens: self.login(to: login.tenant, route: route),
            cachedFactors: items(of: .factors)?.map { Factor(rawValue: $0.string) },
            cachedMethods: items(of: .methods)?.compactMap { AuthenticationMethod($0) })
    }

    /// Saves the account's lists for the next run. A failure is ignored, because it only costs a request.
    package func cacheLists(_ account: MyAccount, of login: SavedLogin) async {
        let lists: [CachedList: JSON?] = await [
            .factors: account.cachedFactors?.map(\.rawValue).json,
            .methods: account.cachedMethods?.map(\.storedJSON).json,
        ]
        try? updateUsageLog { usageLog in
            var record = usageLog[.cachedLists, login.tenant.recordID]
            for (list, items) in lists {
                // A fresh list keeps its time, or regular use would keep it from ever expiring.
                if !isFresh(list, in: record, of: login) { record[number: list.timeField] = store.clock.now }
                record[text: list.rawValue] = items?.text ?? ""
            }
            record[text: "user"] = login.user
            usageLog[.cachedLists, login.tenant.recordID] = record
        }
    }

    private func isFresh(_ list: CachedList, in record: Record, of login: SavedLogin) -> Bool {
        let isSameUser = record[text: "user"] == login.user
        let age = store.clock.now.subtractingSaturating(record[number: list.timeField] ?? 0)
        return isSameUser && record[list.rawValue] != nil && age < list.lifetime
    }
}
