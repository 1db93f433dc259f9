import FobAccounts
import FobLinux
import FobSession
import FobText
import FobVault

extension Session {
    /// Checks the vault and every backup, byte for byte. It changes no more than any unlock does.
    package func vaultDiagnostics() throws -> [Diagnostic] {
        var findings: [Diagnostic] = []
        var opened: (key: DataKey, records: Records)?
        if let file = DeviceState.damagedFile(in: store.folder) {
            findings.append(
                Diagnostic(
                    "files", .problem,
                    "\(file) was damaged, so this computer's settings are the defaults. If this shows again, delete the file. Then check 'fob config' and 'fob sync status'."
                ))
        }
        do {
            _ = try store.read(.whole)
            if canUnlock {
                let vault = try unlock()
                // Whatever else could be said of it would be said of the wrong vault.
                if let finding = try outOfDateDiagnostic(of: vault) { return findings + [finding] }
                opened = (vault.key, try vault.records())
            }
            findings +=
                opened.map { contentDiagnostics($0.records) } ?? [
                    Diagnostic(
                        "vault", .warning,
                        "\(store.path) passes its checksum; with no passphrase it was not opened.")
                ]
        } catch let error as UnreadableVault {
            findings.append(Diagnostic("vault", .problem, Message(error.description)))
        }
        guard !store.isNew else { return findings }
        let backups: [Backup]
        do {
            backups = try store.backups.all()
        } catch {
            return findings + [Diagnostic("backups", .problem, "\(error)")]
        }
        let safety = try opened.map { try safetyDiagnostics(of: Vault(store: store, key: $0.key)) } ?? []
        findings += safety
        if let folder = device.syncFolder, !safety.contains(where: { $0.check == "sync" }) {
            findings.append(
                opened == nil
                    ? Diagnostic("sync", .warning, "With no passphrase, \(folder) was not checked.")
                    : Diagnostic("sync", .ok, "Syncing through \(folder)."))
        }
        let isBehind = safety.contains { $0.check == "backups" }
        return findings
            + backupDiagnostics(backups, openingWith: opened).filter { !isBehind || $0.status != .ok }
            + fileDiagnostics(backups)
    }

    package var agentDiagnostics: [Diagnostic] {
        guard let release = agentVersion, release != Release.version else { return [] }
        return [
            Diagnostic(
                "agent", .warning,
                "The agent is of release \(release.escapingControlCharacters), and works on. To start this one's, log out and in, or run 'systemctl --user restart fob-agent'."
            )
        ]
    }

    package var passphraseFileDiagnostics: [Diagnostic] {
        passphraseFile?.status.map { $0.isFile && !$0.isPrivate } == true
            ? [
                Diagnostic(
                    "files", .warning, "Other users can read FOB_PASSPHRASE_FILE. Run 'chmod 600' on it.")
            ]
            : []
    }

    private func contentDiagnostics(_ records: Records) -> [Diagnostic] {
        let accounts = records.accounts
        let counts =
            "\(accountAndPasskeyCounts(accounts: accounts.active.count, passkeys: records.passkeys.count)), \(records.trashItems.count.withThousandsSeparators) in the trash"
        let codes = records.recoveryMethods.map { "the \($0.label)" }
        return [
            Diagnostic("vault", .ok, "\(store.path) is intact: \(counts)."),
            accounts.unreadableNotice.map { Diagnostic("accounts", .problem, Message($0)) },
            !records.recoveryMethods.isEmpty
                ? Diagnostic(
                    "recovery", .ok,
                    "The vault opens with \(codes.formattedAsList("and")). 'fob recover --check' tries yours."
                )
                : Diagnostic(
                    "recovery", .warning, "There is no recovery code. Run 'fob slots add' to get one."),
        ].compactMap(\.self)
    }

    private func backupDiagnostics(_ backups: [Backup], openingWith vault: (key: DataKey, records: Records)?)
        -> [Diagnostic]
    {
        guard let newest = backups.first else {
            return [
                Diagnostic("backups", .warning, "There is no backup. The next change to the vault makes one.")
            ]
        }
        let findings: [Diagnostic] = backups.compactMap { backup in
            do {
                let file = try VaultFile(path: backup.path)
                if let vault { _ = try file.records(key: vault.key) }
                return nil
            } catch VaultError.otherKey {
                let header = VaultCopy(backup.path).header
                if let vault, let header, vault.records.key(for: header, current: vault.key) != nil {
                    return Diagnostic(
                        "backups", .problem,
                        "\(backup.path) still opens with an old passphrase. Check that its folder can be written, or delete it."
                    )
                }
                return Diagnostic(
                    "backups", .warning,
                    "\(backup.path) is under another key. 'fob backups restore \(backup.name)' brings in its accounts."
                )
            } catch {
                return Diagnostic(
                    "backups", .problem,
                    "\(backup.path) \(VaultError.cause(of: error)). Delete it, and check the disk.")
            }
        }
        let summary =
            "\(backups.count.counted("backup")), all intact; the newest is from \(TimeFormat.local(newest.time))."
        return findings.isEmpty ? [Diagnostic("backups", .ok, Message(summary))] : findings
    }

    private func fileDiagnostics(_ backups: [Backup]) -> [Diagnostic] {
        let exposed = ([store.path] + backups.map(\.path)).filter { $0.status?.isPrivate == false }
        let findings =
            exposed.map {
                Diagnostic("files", .warning, "Other users can read or change \($0). Run 'chmod 600' on it.")
            }
            + store.damagedVaults.map {
                Diagnostic("files", .warning, "\($0) is a damaged vault. Delete it unless you need it.")
            }
        return findings.isEmpty
            ? [Diagnostic("files", .ok, "Only you can read the vault and its backups.")] : findings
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
