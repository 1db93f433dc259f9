import FobAccounts
import FobTestSupport
import FobVault
import Testing

struct QueryTests {
    let test: TestVault

    init() throws {
        test = try TestVault([
            .totp("GitHub", "me"), .totp("GitHub Enterprise", "me", tags: ["Work"]), .totp("Bücher", "Zoë"),
            .totp("Google", "ann@example.com"), .totp("Google", "joann@example.com"), .totp("Network", "x"),
        ])
    }

    func best(_ text: String) throws -> [String] {
        let query = Query(text)
        let quick = query.best(among: try test.vault.records(for: query).accounts.active)
        #expect(try quick == query.best(among: test.accounts()), "the search keys must hide no match")
        return quick.map(\.label)
    }

    @Test(arguments: [
        ("github", ["GitHub (me)"]), ("GitHub:me", ["GitHub (me)"]), ("GitHub (me)", ["GitHub (me)"]),
        ("git", ["GitHub (me)", "GitHub Enterprise (me)"]), ("me enter", ["GitHub Enterprise (me)"]),
        ("work", ["GitHub Enterprise (me)"]), ("BUCHER zoe", ["Bücher (Zoë)"]),
        ("ann@example.com", ["Google (ann@example.com)"]),
        ("google", ["Google (ann@example.com)", "Google (joann@example.com)"]), ("hubme", []), (":", []),
    ])
    func anExactMatchWinsAndNothingIsGuessed(text: String, labels: [String]) throws {
        #expect(try best(text) == labels)
    }

    @Test func anIDNeedsEightCharacters() throws {
        let id = try test.accounts()[2].id
        #expect(try best(id.description) == ["Bücher (Zoë)"])
        #expect(try best(id.short.uppercased()) == ["Bücher (Zoë)"])
        #expect(try best(String(id.short.dropLast())).isEmpty)
    }

    @Test func onlyCandidatesAreDecoded() throws {
        #expect(try test.vault.records(for: Query("zoe"))[.account].count == 1)
    }
}
