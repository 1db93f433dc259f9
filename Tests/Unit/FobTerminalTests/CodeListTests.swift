import FobAccounts
import FobCodeList
import FobSession
import FobTestSupport
import FobVault
import Testing

struct CodeListTests {
    let test: TestVault
    var list = CodeList()

    init() throws {
        test = try TestVault([.totp("Shop", "prod"), .totp("Proton"), .totp("Mail", "a"), .totp("Mail", "b")])
        try test.vault.update { try $0.settings.set(.sort, to: "recent") }
        list.load(try AccountIndex(reading: test.vault))
    }

    var labels: [String] { (0..<list.matchCount).compactMap { list.account(at: $0)?.label } }

    func useLastRow() throws {
        _ = try test.vault.takeCode(of: #require(list.account(at: list.matchCount - 1)), at: test.now)
    }

    @Test mutating func theBestMatchIsFirstAndSelected() {
        list.filter = "pro"
        #expect(labels == ["Proton (me)", "Shop (prod)"])
        #expect(list.selected?.issuer == "Proton")
    }

    @Test mutating func noRowMovesWhenACodeIsUsed() throws {
        let before = labels
        try useLastRow()
        list.load(try AccountIndex(reading: test.vault))
        #expect(labels == before)
    }

    @Test mutating func theNextSearchKnowsWhatWasUsed() throws {
        try useLastRow()
        list.filter = "mail"
        #expect(list.selected?.label == "Mail (b)")
    }

    @Test mutating func refreshingTheOrderKeepsTheSelection() throws {
        try useLastRow()
        list.refreshOrder()
        #expect(labels.first == "Mail (b)")
        #expect(list.selected?.issuer == "Shop")
    }
}
