import FobLinux
import FobMaintenance
import FobOTP
import FobSession
import FobTestSupport
import FobVault
import Testing

/// Simulates five devices, their clones, and a sync program that delays, repeats and truncates files.
///
/// The seed fixes the events. Keys and ids are really random, so ties are broken differently in each run.
struct SyncSimulationTests {
    @Test(arguments: 0..<4)
    func alwaysConvergesWithNoSecretLost(seed: Int) throws {
        var simulation = try Simulation(seed: seed)
        for step in 0..<90 { try simulation.takeStep(step) }
        try simulation.settle()

        let all = try simulation.computers.map { try $0.records() }
        let stateDescriptions = try simulation.computers.map { computer in
            let key = try computer.store.read(.header).header.keyID[0]
            return try
                "key \(key), paused \(computer.folderStatus().isPaused), sees \(computer.abnormalFileStates())"
        }
        #expect(all.allSatisfy { $0.accounts.all == all[0].accounts.all }, "\(stateDescriptions)")
        #expect(try Set(simulation.computers.map { try $0.store.read(.header).header.keyID }).count == 1)
        let kept = Set(all[0].accounts.all.map(\.generator.secret))
        #expect(simulation.added.count > 10)
        #expect(simulation.added.subtracting(simulation.purged).isSubset(of: kept))
        let header = try simulation.computers[0].store.read(.header).header
        #expect(simulation.revokedCodes.allSatisfy { header.dataKey(recoveryCode: $0) == nil })
        #expect(kept.isDisjoint(with: simulation.purged))
        #expect(try all[0].account("Counted").generator.counter ?? 0 >= simulation.highestCounter)
    }
}

private struct Simulation {
    let scratch: ScratchFolder
    var random: SeededRandom
    var computers: [Computer] = []
    var passphrases = ["first"]
    /// Every version of every file that was ever published.
    var inFlight: [(name: String, bytes: [UInt8])] = []
    var added: Set<Secret> = []
    var purged: Set<Secret> = []
    var codes: [RecoveryCode] = []
    var revokedCodes: [RecoveryCode] = []
    var highestCounter: UInt64 = 0

    init(seed: Int) throws {
        scratch = try ScratchFolder()
        random = SeededRandom(seed)
        for index in 0..<5 {
            let computer = try Computer(
                scratch.path / "\(index)", time: Double(random.number(0...4_000_000_000)))
            if let first = computers.first {
                try first.send(to: computer)
                try computer.command { try $0.joinSync(in: computer.folder, passphrase: nil) }
            } else {
                try computer.command { try $0.create().0.update { try $0.add([.hotp("Counted")], at: 1) } }
                try computer.command { try $0.setUpSync(in: computer.folder) }
            }
            computers.append(computer)
        }
    }

    mutating func takeStep(_ step: Int) throws {
        let index = random.number(0...computers.count - 1)
        for _ in 0..<random.number(0...3) where !inFlight.isEmpty {
            let file = random.pick(random.pick([true, false]) ? inFlight : inFlight.suffix(4))
            let length = random.number(0...4) == 0 ? random.number(0...file.bytes.count) : file.bytes.count
            try (computers[index].folder / file.name).overwrite(Array(file.bytes.prefix(length)))
        }
        switch random.number(0...24) {
        case 0:
            passphrases.append("changed at \(step)")
            try computers[index].changePassphrase(to: "changed at \(step)")
        case 1 where computers.count < 7:
            computers.append(try computers[index].clone(at: scratch.path / "\(computers.count)"))
        case 4 where try !computers[index].folderStatus().isPaused:
            let computer = computers[index]
            let code = RecoveryCode()
            let header = try computer.store.read(.header).header
            revokedCodes += codes.filter { header.dataKey(recoveryCode: $0) != nil }
            codes.append(code)
            try computer.command {
                $0.adopt(
                    try $0.unlock().replacingRecoveryCode(
                        with: code, passphrase: Passphrase(computer.passphrase)))
            }
        case 2, 3: try followPassphrases(at: index)
        default: try edit(computers[index], step: step)
        }
        if let file = try computers[index].ownFile() { inFlight.append((file.name, try file.bytes())) }
    }

    private mutating func edit(_ computer: Computer, step: Int) throws {
        try computer.edit { records in
            let active = records.accounts.active.filter { $0.issuer != "Counted" }
            let trashed = records.accounts.trashed
            switch random.number(0...7) {
            case 0 where !active.isEmpty:
                _ = try records.edit(random.pick(active), at: 1) { $0.note = "\(step)" }
            case 1 where !active.isEmpty: try records.trash(random.pick(active), at: 1)
            case 2 where !trashed.isEmpty:
                purged.formUnion(records.purge([random.pick(trashed)]).map(\.generator.secret))
            case 3 where !active.isEmpty: try records.move(random.pick(active), .first)
            case 4:
                highestCounter = max(
                    highestCounter, try records.spendCode(of: records.account("Counted")).counter + 1)
            default:
                let details = try AccountDetails.totp("Site \(step)")
                _ = try records.add([details], at: 1)
                added.insert(details.generator.secret)
            }
        }
    }

    /// Gives a device the passphrase that it asks for, as its user would. Returns whether it asked for one.
    @discardableResult
    private mutating func followPassphrases(at index: Int) throws -> Bool {
        let computer = computers[index]
        guard try computer.folderStatus().files.contains(where: { $0.state == .newer || $0.state == .forked })
        else { return false }
        for passphrase in passphrases.reversed() {
            _ = try? computer.command {
                try $0.joinSync(in: computer.folder, passphrase: Passphrase(passphrase))
            }
            guard passphrase != computer.passphrase,
                try computer.store.unlock(passphrase: Passphrase(passphrase)) != nil
            else { continue }
            computers[index].passphrase = passphrase
            break
        }
        return true
    }

    /// Delivers every file, and visits the devices in turn until none asks for a passphrase.
    mutating func settle() throws {
        var quietRounds = 0
        for _ in 0..<12 where quietRounds < 2 {
            quietRounds += 1
            for index in computers.indices {
                if try followPassphrases(at: index) { quietRounds = 0 }
                guard let file = try computers[index].ownFile() else { continue }
                for other in computers where other.root != computers[index].root {
                    try (other.folder / file.name).overwrite(file.bytes())
                }
            }
        }
        #expect(quietRounds == 2, "the devices keep asking for passphrases")
    }
}
