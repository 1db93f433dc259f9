import FobLinux
import FobOTP
import FobTestSupport
import FobVault
import Foundation
import Testing

@testable import FobLucky

func accounts(_ generators: Generator...) throws -> [Account] {
    try Records(
        generators.enumerated().map { AccountDetails(issuer: "Site \($0)", name: "me", generator: $1) }
    )
    .accounts.active
}

extension Scan {
    func matches() async throws -> [LuckyMatch] {
        try await reduce(into: []) { $0 += try $1.hits.map(match) }
    }
}

struct ScanTests {
    private let everything = Set(PatternKind.all)

    @Test(arguments: Kernel.available.map(\.name)) func everyKernelHashesAsOpenSSLDoes(name: String) throws {
        var random = SeededRandom(5)
        let kernel = try Kernel(named: name)
        for size in [1, 10, 20, 63, 64, 65, 127, 128, 129, 1024] {
            for algorithm in [Algorithm.sha1, .sha256, .sha512] {
                let generator = try Generator.totp(
                    secret: Secret(random.bytes(size...size)), algorithm: algorithm, digits: 10)
                for (first, count) in [
                    (0, 32), ((1 << 32) - 96, 224), ((random.next() >> 6) << 5, size == 20 ? 2080 : 64),
                ] {
                    var values = [UInt32](repeating: 0, count: count)
                    HMACMidstate(generator).hash(first: first, count: count, into: &values, with: kernel)
                    #expect(
                        try values
                            == (0..<count).map { try UInt32(generator.code(forStep: first + UInt64($0))) })
                }
            }
        }
    }

    @Test(arguments: Kernel.available.map(\.name)) func aScanFindsWhatOneCodeAtATimeFinds(name: String)
        async throws
    {
        var random = SeededRandom(7)
        let mixed = try accounts(
            .totp(secret: Secret(random.bytes(20...20))),
            .totp(secret: Secret(random.bytes(64...64)), digits: 7, period: 20),
            .totp(secret: Secret(random.bytes(90...90)), digits: 8, period: 1),
            .totp(secret: Secret(random.bytes(32...32)), algorithm: .sha256, period: 45),
            .totp(secret: Secret(random.bytes(64...64)), algorithm: .sha512, digits: 8))
        for (start, count) in [(0, 1), (1_700_000_007, 33), (30 << 32 - 3000, 257), (1 << 32 - 100, 4099)]
            as [(UnixTime, UInt64)]
        {
            var expected: [LuckyMatch] = []
            for account in mixed {
                let generator = account.generator
                let first = account.generator.step(at: start)
                let codes = try (first..<first + count).map(generator.code(forStep:))
                let kinds = Kernel.baseline.kindIndices(
                    of: codes.map { UInt32($0)! }, length: generator.digits)
                for (offset, index) in kinds.enumerated() {
                    guard let index else { continue }
                    let time = (first + UInt64(offset)) * generator.period!
                    expected.append(
                        LuckyMatch(
                            code: codes[offset], kind: PatternKind.all[index], time: time, account: account))
                }
            }
            let scan = try Scan(
                mixed, for: everything, from: start, .steps(count), kernel: Kernel(named: name))
            #expect(try await scan.matches() == expected.sorted { $0.time < $1.time })
        }
    }

    @Test(.enabled(if: Corpus.isPresent, "FOB_CORPUS is not set"), arguments: Kernel.available.map(\.name))
    func theCorpusForecastComesTrue(name: String) async throws {
        let forecast = try #require(patterns()["forecast"] as? [String: Any])
        let one = try accounts(.totp(secret: Secret(base32: #require(forecast["secret"] as? String))))
        func scan(_ kinds: Set<PatternKind>) throws -> Scan {
            try Scan(one, for: kinds, from: 1_700_000_000, .steps(1_000_000), kernel: Kernel(named: name))
        }
        let tally = try await scan(everything).reduce(into: HitCounts()) { $0.add($1.hits) }
        #expect(
            Dictionary(uniqueKeysWithValues: PatternKind.all.map { ($0.name, tally[$0]) }) == forecast[
                "totals"]
                as? [String: Int])
        for (key, kinds) in [
            "firstHits": everything, "firstHitsWithoutTrips": try everything.subtracting([kind("trips")]),
            "firstDefaultHits": LuckyPreferences().chosenKinds,
            "firstUltraRareHits": Set(PatternKind.matching("ultra-rare")),
        ] {
            let expected = try #require(forecast[key] as? [[String: Any]])
            let scan = try scan(kinds)
            let found = try await scan.reduce([]) { $0 + $1.hits }.prefix(expected.count).map(scan.match)
            #expect(
                found.map { "\($0.time) \($0.code) \($0.kind.name)" }
                    == expected.map { "\($0["time"]!) \($0["code"]!) \($0["kind"]!)" })
        }
    }

    @Test(arguments: [1, 2, 7]) func hitsComeInOrderAndProgressOnlyRises(threads: Int) async throws {
        let mixed = try accounts(
            .totp(secret: Secret([1])), .totp(secret: Secret([2]), period: 7),
            .totp(secret: Secret([3]), period: 3600))
        var scan = Scan(mixed, for: LuckyPreferences().chosenKinds, from: 1_700_000_000, .steps(1_000_000))
        scan.threads = threads
        let batches = try await scan.reduce(into: []) { $0.append($1) }
        let times = batches.flatMap(\.hits).map(\.time)
        let progress = batches.map(\.progress)
        #expect(times == times.sorted())
        #expect(batches.count > 8)
        #expect(progress == Set(progress).sorted())
        #expect(progress.last == 1)
        var separateCount = 0
        for account in mixed {
            separateCount += try await Scan(
                [account], for: LuckyPreferences().chosenKinds, from: 1_700_000_000, .steps(1_000_000)
            )
            .matches().count
        }
        #expect(times.count == separateCount)
        #expect(separateCount > 1000)
    }

    @Test func cancellingEndsAScanThatWouldTakeHours() async throws {
        let scan = try Scan(
            accounts(.totp(secret: Secret([1]), algorithm: .sha512, period: 1)), for: everything, from: 0,
            .steps(.max))
        let (begun, signal) = AsyncStream.makeStream(of: Void.self)
        let reader = Task { for try await _ in scan { signal.yield() } }
        for await _ in begun { break }
        reader.cancel()
        await #expect(throws: CancellationError.self) { try await reader.value }
    }

    @Test func onlyAccountsThatCanShowAKindAreScanned() async throws {
        let key = Secret(Array(1...20))
        let odd = try accounts(
            .hotp(secret: key), .steam(secret: key), .motp(secret: key, pin: Secret("1234".utf8)),
            .totp(secret: key, digits: 9),
            .totp(secret: key), .totp(secret: key, digits: 8), .totp(secret: key, period: .max))
        #expect(try Scan(odd, for: [kind("repeated-fours")], from: 0, .steps(1)).accounts == [odd[5]])
        let last = Scan(odd, for: everything, from: TimeFormat.latestTime, .steps(.max))
        #expect(last.accounts == Array(odd[4...]))
        #expect(last.stepCount == 3)
        #expect(try await last.reduce(0) { $1.progress } == 1)
        #expect(try await Scan([], for: everything, from: 0, .steps(5)).matches().isEmpty)
    }
}
