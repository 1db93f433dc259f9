import FobAccounts
import FobLinux
import FobSession
import FobText
import FobVault

extension Session {
    /// Checks the vault and every backup, byte for byte. It changes no more than any unlock does.
    package func checkUp() throws -> [Finding] {
        var findings: [Finding] = []
        var opened: (key: DataKey, records: Records)?
        if let file = DeviceState.damagedFile(in: store.folder) {
            findings.append(
                Finding(
                    "files", .problem,
                    "\(file) was damaged, so this computer's settings are the defaults. If this shows again, delete the file. Then check 'fob config' and 'fob sync status'."
                ))
        }
        do {
            _ = try store.read(.whole)
            if canUnlock {
                let vault = try unlock()
                // Whatever else could be said of it would be said of the wrong vault.
                if let finding = try outOfDateFinding(of: vault) { return findings + [finding] }
                opened = (vault.key, try vault.records())
            }
            findings +=
                opened.map { contentFindings($0.records) } ?? [
                    Finding(
                        "vault", .warning,
                        "\(store.path) passes its checksum; with no passphrase it was not opened.")
                ]
        } catch let error as UnreadableVault {
            findings.append(Finding("vault", .problem, error.description))
        }
        guard !store.isNew else { return findings }
        let backups: [Backup]
        do {
            backups = try store.backups.all()
        } catch {
            return findings + [Finding("backups", .problem, "\(error)")]
        }
        let safety = try opened.map { try safetyFindings(of: Vault(store: store, key: $0.key)) } ?? []
        findings += safety
        if let folder = device.syncFolder, !safety.contains(where: { $0.check == "sync" }) {
            findings.append(
                opened == nil
                    ? Finding("sync", .warning, "With no passphrase, \(folder) was not checked.")
                    : Finding("sync", .ok, "Syncing through \(folder)."))
        }
        let isBehind = safety.contains { $0.check == "backups" }
        return findings
            + backupFindings(backups, openingWith: opened).filter { !isBehind || $0.status != .ok }
            + fileFindings(backups)
    }

    package var agentFindings: [Finding] {
        guard let release = agentRelease, release != Release.version else { return [] }
        return [
            Finding(
                "agent", .warning,
                "The agent is of release \(release.harmless), and works on. To start this one's, log out and in, or run 'systemctl --user restart fob-agent'."
            )
        ]
    }

    package var passphraseFileFindings: [Finding] {
        passphraseFile?.status.map { $0.isFile && !$0.isPrivate } == true
            ? [Finding("files", .warning, "Other users can read FOB_PASSPHRASE_FILE. Run 'chmod 600' on it.")]
            : []
    }

    private func contentFindings(_ records: Records) -> [Finding] {
        let accounts = records.accounts
        let counts =
            "\(countedFactors(accounts: accounts.active.count, passkeys: records.passkeys.count)), \(records.discards.count.grouped) in the trash"
        let codes = records.recoverySlots.map { "the \($0.label)" }
        return [
            Finding("vault", .ok, "\(store.path) is intact: \(counts)."),
            accounts.unreadableNotice.map { Finding("accounts", .problem, $0) },
            !records.recoverySlots.isEmpty
                ? Finding(
                    "recovery", .ok,
                    "The vault opens with \(codes.listed("and")). 'fob recover --check' tries yours.")
                : Finding("recovery", .warning, "There is no recovery code. Run 'fob slots add' to get one."),
        ].compactMap(\.self)
    }

    private func backupFindings(_ backups: [Backup], openingWith vault: (key: DataKey, records: Records)?)
        -> [Finding]
    {
        guard let newest = backups.first else {
            return [
                Finding("backups", .warning, "There is no backup. The next change to the vault makes one.")
            ]
        }
        let findings: [Finding] = backups.compactMap { backup in
            do {
                let file = try VaultFile(path: backup.path)
                if let vault { _ = try file.records(key: vault.key) }
                return nil
            } catch VaultError.otherKey {
                let header = VaultCopy(backup.path).header
                if let vault, let header, vault.records.key(for: header, current: vault.key) != nil {
                    return Finding(
                        "backups", .problem,
                        "\(backup.path) still opens with an old passphrase. Check that its folder can be written, or delete it."
                    )
                }
                return Finding(
                    "backups", .warning,
                    "\(backup.path) is under another key. 'fob backups restore \(backup.name)' brings in its accounts."
                )
            } catch {
                return Finding(
                    "backups", .problem,
                    "\(backup.path) \(VaultError.cause(of: error)). Delete it, and check the disk.")
            }
        }
        let summary =
            "\(backups.count.counted("backup")), all intact; the newest is from \(TimeText.local(newest.time))."
        return findings.isEmpty ? [Finding("backups", .ok, summary)] : findings
    }

    private func fileFindings(_ backups: [Backup]) -> [Finding] {
        let exposed = ([store.path] + backups.map(\.path)).filter { $0.status?.isPrivate == false }
        let findings =
            exposed.map {
                Finding("files", .warning, "Other users can read or change \($0). Run 'chmod 600' on it.")
            }
            + store.setAside.map {
                Finding("files", .warning, "\($0) is a damaged vault. Delete it unless you need it.")
            }
        return findings.isEmpty
            ? [Finding("files", .ok, "Only you can read the vault and its backups.")] : findings
    }
}

extension AccountList {
    /// Says that some records are left out, if any are.
    package var unreadableNotice: String? {
        unreadableCount == 0
            ? nil
            : "This Fob cannot read \(unreadableCount.counted("account")), kept but left out. Upgrade Fob."
    }
}
