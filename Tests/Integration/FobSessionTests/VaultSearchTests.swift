import FobLinux
import FobTestSupport
import Testing

/// A short run of the program in `Tests/Support/VaultSearch`. `make search` runs a much longer one.
struct VaultSearchTests {
    private let scratch: ScratchFolder

    init() throws { scratch = try ScratchFolder() }

    private func search(_ arguments: String...) throws -> String {
        let program = Path("/proc/self/exe").resolved.parent / "vault-search"
        let outcome = try ChildProcess(["\(program)", "\(scratch.path)/bench"] + arguments).wait(seconds: 900)
        #expect(outcome.status == 0, "\(outcome.output)\(outcome.errors)")
        return outcome.text
    }

    @Test func noTwoEventsBreakARule() throws {
        #expect(try search("every", "2", "900").contains(/Depth 2: \d{3} new states\.$/))
    }

    @Test func aRandomRunOfFiveComputersReplaysByteForByte() throws {
        let first = try search("random", "60", "1")
        #expect(first.contains("checksum"))
        #expect(try search("random", "60", "1") == first)
    }
}
