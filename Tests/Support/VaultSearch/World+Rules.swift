import FobMaintenance
import FobSession
import FobText
import FobVault

/// A broken rule. The numbers are those of docs/vault-format.md.
struct Violation {
    enum Rule: String {
        case purgeIsFinal = "1. An account that was not purged here cannot be brought back"
        case untrustedPurge = "1. A purge took effect from a file that was locked out"
        case accountMissing = "2. An account that nobody purged is missing"
        case counterFell = "2. The HOTP counter went down"
        case codeRepeated = "3. An HOTP code was given from a counter that was known to be spent"
        case noCodeWorks = "4. No recovery code works"
        case codeDropped = "4. A recovery code that nobody replaced does not work"
        case silentDrop = "4. A recovery code stopped working, and Fob did not say so"
        case codeReturned = "4. A replaced recovery code works"
        case passphraseRefused = "5. The passphrase that was set does not open the vault"
        case codeNotStored = "6. An HOTP code was given before its counter was stored"
        case purgeUndone = "A purged account is back"
        case noAgreement = "The computers do not come to agree"
    }

    let rule: Rule
    let detail: String
}

extension World {
    /// Checks a computer as its user would see it. Any commands run on a copy of its disk.
    mutating func checkComputer(_ index: Int, having before: Computer?) throws {
        var copy = computers[index]
        let name = copy.name
        // A vault that was put back is repaired by the next unlock. Any other must be right as it is.
        if copy.earlierVaults.contains(copy.vault) { _ = try bench.command(on: &copy) { try $0.unlock() } }
        guard let vault = contents(of: copy.vault),
            keys.values.contains(where: { $0.name == vault.key && $0.passphrase == copy.passphrase })
        else { return report(.passphraseRefused, "on \(name): \(copy.messages)") }

        let missing = copy.accounts.subtracting(vault.accounts)
        report(.accountMissing, missing.subtracting(purged), on: name)
        report(.purgeUndone, vault.accounts.intersection(copy.purged).subtracting(broughtBack), on: name)
        if (vault.counter ?? .max) < copy.counter { report(.counterFell, "from \(copy.counter) on \(name)") }
        report(.codeReturned, vault.codes.intersection(copy.revokedCodes), on: name)

        let purgedElsewhere = missing.intersection(purged)
        guard !purgedElsewhere.isEmpty else { return }
        if let before {
            let trusted = trustedFiles(on: before, typing: copy.typed + [copy.passphrase])
            let justPurged = purgedElsewhere.intersection(before.lastVault?.accounts ?? [])
            report(
                .untrustedPurge,
                justPurged.filter { name in trusted.allSatisfy { $0.accounts.contains(name) } }, on: name)
        }
        _ = try bench.command(on: &copy) { try $0.restorePurged() }
        let lost = purgedElsewhere.subtracting(contents(of: copy.vault)?.accounts ?? [])
        report(.purgeIsFinal, lost, on: name)
        if (contents(of: copy.vault)?.counter ?? .max) < copy.counter {
            report(.counterFell, "in what \(name) holds")
        }
        computers[index].accounts.subtract(lost)
    }

    mutating func checkSpending(_ counter: UInt64, on index: Int, having before: Computer) {
        // A file that was merged before a purge is not read again for the account that came back.
        let readsFolder = before.isSyncing && !purged.contains(Self.hotpAccount)
        let readable = (readsFolder ? before.files(in: "sync") : []).compactMap {
            contents(of: $0.bytes)
        }
        let spent = readable.filter { before.keys.contains($0.key) }.compactMap(\.counter) + [before.counter]
        if spent.contains(where: { $0 > counter }) { report(.codeRepeated, "\(counter) on \(before.name)") }
        if contents(of: computers[index].vault)?.counter != counter + 1 {
            report(.codeNotStored, "\(counter) on \(before.name)")
        }
    }

    /// Syncs the computers until they agree, and checks the rules that must hold then.
    mutating func checkConvergence() throws {
        violations = []
        let highest = computers.map(\.counter).max() ?? 0
        let hasConverged = try converge()
        for index in computers.indices { try checkComputer(index, having: nil) }
        let vaults = computers.compactMap { contents(of: $0.vault) }
        guard hasConverged, let vault = vaults.first,
            vaults.allSatisfy({ ($0.key, $0.accounts, $0.codes) == (vault.key, vault.accounts, vault.codes) })
        else {
            return report(.noAgreement, try stateDescriptions().map { "\n    \($0)" }.joined())
        }
        report(.accountMissing, added.subtracting(purged).subtracting(vault.accounts), on: "all")
        if vaults.contains(where: { ($0.counter ?? .max) < highest }) {
            report(.counterFell, "from \(highest)")
        }
        report(.codeReturned, vault.codes.intersection(replacedCodes), on: "all")
        if vault.codes.isEmpty { report(.noCodeWorks, "on all") }
        // A third computer cannot tell a code that it got by sync from an attacker's, and may have to revoke
        // it.
        guard computers.count == 2 else { return }
        report(
            .codeDropped, Set(codes.map(\.name)).subtracting(replacedCodes).subtracting(vault.codes),
            on: "all")
    }

    mutating func checkThatUserWasTold(on index: Int) {
        let computer = computers[index]
        let stopped = computer.workingCodes.subtracting(contents(of: computer.vault)?.codes ?? [])
        let wasTold = computer.messages.flatMap(\.remedies).contains { remedy in
            if case .recoverWithNewerCode? = remedy as? SafetyRemedy { return true }
            return remedy as? NoticeRemedy == .stopUsingUnlockMethod
        }
        if !wasTold { report(.silentDrop, stopped, on: computer.name) }
    }

    /// The sync files that may bring a purge: those under the computer's key or a later one, or whose
    /// passphrase its user has typed.
    private mutating func trustedFiles(on computer: Computer, typing passphrases: [String]) -> [Contents] {
        let key = computer.lastVault?.key ?? ""
        let typed = keys.values.filter { passphrases.contains($0.passphrase) }.map(\.name)
        return computer.files(in: "sync").compactMap { contents(of: $0.bytes) }.filter {
            $0.key == key || $0.retiredKeys.contains(key) || typed.contains($0.key)
        }
    }

    private mutating func report(_ rule: Violation.Rule, _ names: Set<String>, on computer: String) {
        if !names.isEmpty { report(rule, "\(names.sorted().joined(separator: ", ")) on \(computer)") }
    }

    private mutating func report(_ rule: Violation.Rule, _ detail: String) {
        violations.append(Violation(rule: rule, detail: detail))
    }
}
