import FobTestSupport
import FobVault
import Testing

struct PasskeyRecordsTests {
    private let passkey: Passkey
    private var here = Records()
    private var there = Records()

    /// Two computers import the same passkey, and this one then merges the other's records.
    init() throws {
        passkey = try Passkey.sample()
        _ = try here.importPasskeys([passkey], at: 1)
        _ = try there.importPasskeys([passkey], at: 2)
        here.merge(there)
    }

    @Test func oneImportOnTwoComputersIsOnePasskey() { #expect(here.passkeys.count == 1) }

    @Test mutating func aPasskeyOutsideTheTrashIsNotPurged() {
        let purged = here.purge(here.passkeys)
        #expect(purged.isEmpty)
    }

    @Test mutating func aPurgedPasskeyStaysGoneUntilItIsImportedAgain() throws {
        here.trash(here.passkeys[0], at: 3)
        let purged = here.purge(here.allPasskeys)
        #expect(purged.count == 1)
        #expect(here.merging(there).allPasskeys.isEmpty)

        var newer = passkey
        newer.counter = 1
        _ = try here.importPasskeys([newer], at: 4)
        #expect(here.merging(there).passkeys.map(\.counter) == [1])
    }
}
