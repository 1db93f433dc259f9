import FobAccounts
import FobLinux
import FobSession
import FobTestSupport
import FobVault
import Testing

struct RecentUseTests {
    let test: TestVault
    var file: Path { test.store.folder / "recent" }

    init() throws { test = try TestVault([.totp("A"), .totp("B"), .hotp("C")]) }

    func use(_ issuers: String..., in vault: Vault? = nil) throws {
        let vault = vault ?? test.vault
        for issuer in issuers { _ = try vault.takeCode(of: vault.records().account(issuer), at: test.now) }
    }

    func order(in vault: Vault? = nil) throws -> String {
        let vault = vault ?? test.vault
        return try ListOrder.recent.arranged(vault.records().accounts.active, recentUse: vault.recentUse)
            .map(\.issuer).joined()
    }

    @Test func takingACodeMovesItsAccountToTheFront() throws {
        try use("C", "B")
        #expect(try order() == "BCA")
        try use("C")
        #expect(try order() == "CBA")
    }

    @Test func theVaultIsNotRewritten() throws {
        let before = try test.store.path.bytes()
        try use("B", "A")
        #expect(try test.store.path.bytes() == before)
    }

    @Test func theFileIsPrivateAndShowsNoAccount() throws {
        try use("B")
        #expect(file.permissions == 0o600)
        #expect(try !file.bytes().contains(test.vault.records().account("B").id.bytes))
    }

    @Test func theFileNeverGrows() throws {
        try use("B")
        let size = try file.bytes().count
        for number in 1...UInt64(RecentUse.limit) { test.vault.recordUse(of: RecordID(high: 1, low: number)) }
        #expect(try file.bytes().count == size)
        #expect(try order() == "ABC")
    }

    @Test func aDamagedFileStartsAgain() throws {
        try use("B")
        try file.flipByte(at: -1)
        #expect(try order() == "ABC")
        try use("C")
        #expect(try order() == "CAB")
    }

    @Test func aFileThatCannotBeWrittenFailsNoCode() throws {
        try file.makeFolder()
        try use("B")
        #expect(try order() == "ABC")
    }

    @Test func aHeldLockFailsNoCode() throws {
        try file.withLock { try use("B") }
        #expect(try order() == "ABC")
    }

    @Test func itSurvivesANewPassphrase() throws {
        try use("C", "B")
        let vault = try test.vault.changingPassphrase(to: Passphrase("another passphrase"))
        try use("B", in: vault)
        #expect(try order(in: vault) == "BCA")
    }
}
