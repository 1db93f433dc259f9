import FobAccounts
import FobTestSupport
import FobVault
import Testing

struct VaultFirstTests {
    let test: TestVault

    init() throws {
        test = try TestVault([.totp("GitHub"), .totp("Bank of Elsewhere")])
        try test.vault.update { try $0.trash($0.account("GitHub"), at: 1) }
    }

    private static func subject(_ issuer: String) -> Query.Subject {
        Query.Subject(ids: [], issuer: issuer, name: "me", tags: [])
    }

    private func location(of query: String, keyIssuers: () -> [String]) throws -> String {
        let accounts = try test.vault.accountRecords().accounts
        return switch Query(query).locate(in: accounts, thenAmong: keyIssuers, subject: Self.subject) {
        case .vault: "vault"
        case .keys(let issuers): "keys: \(issuers.joined(separator: ", "))"
        case .trash(let issuer): "trash, not \(issuer)"
        }
    }

    @Test func evenPartOfAWordInTheVaultLeavesTheKeysUnread() throws {
        let found = try location(of: "ban") {
            Issue.record("The keys were read.")
            return ["Ban"]
        }
        #expect(found == "vault")
    }

    @Test(arguments: [
        ("mail", ["Mail", "Mailbox"], "keys: Mail"),
        ("mai", ["Mail", "Mailbox"], "keys: Mail, Mailbox"),
        ("nothing", ["Mail"], "vault"),
        ("github", ["GitHub"], "keys: GitHub"),
        ("github", ["GitHub Enterprise"], "trash, not GitHub Enterprise"),
    ])
    func aKeyAnswersUnlessTheTrashMatchesMoreExactly(query: String, issuers: [String], expected: String)
        throws
    {
        #expect(try location(of: query) { issuers } == expected)
    }
}
