import FobAccounts
import FobCommandLine
import FobLinux
import FobMaintenance
import FobPrompts
import FobSession
import FobTerminal
import FobText
import FobVault

extension CommandHandler {
    static let sync = CommandHandler(
        Command(
            "sync", summary: "Merge with the sync folder now",
            details: """
                Fob syncs through a folder that you share with Syncthing, Nextcloud, Dropbox or a USB stick. Syncing is \
                automatic once it is set up. Exit status 5 means that a file in the folder could not be merged.
                """)
    ) { context in
        let status = try context.session.syncNow()
        let unmergedCount = status.files.count { $0.state.mayHoldUnmergedChanges && !$0.isThisDevice }
        try context.printSyncSummary {
            unmergedCount == 0 ? "Up to date with \($0)" : "Partly synced with \($0)"
        }
        guard unmergedCount == 0 else {
            throw Failure(
                plural(
                    unmergedCount, one: "1 file could not be merged.",
                    other: "\(unmergedCount) files could not be merged."), code: .doneInPart)
        }
    }

    static let setUpSync = CommandHandler(
        Command(
            "sync setup", operands: "DIR", count: 1...1, completion: .files,
            summary: "Start syncing, on the first computer",
            examples: ["fob sync setup ~/Sync/fob"])
    ) { context in
        _ = try context.unlockOrCreate()
        try context.session.setUpSync(in: Path(context.arguments.operands[0]))
        try context.printSyncSummary { "Syncing through \($0)" }
        context.console.inform("On each other computer, run 'fob sync join' on its copy of that folder.")
    }

    static let joinSync = CommandHandler(
        Command(
            "sync join", operands: "DIR", count: 1...1, completion: .files,
            summary: "Join a synced vault, on another computer",
            details: """
                Accounts that are already here are kept, and are synced to the other computers. This computer then uses \
                the synced vault's passphrase and recovery code. In a script, give that passphrase with --passphrase-file \
                if it differs from this computer's.
                """,
            options: [.passphraseFile], examples: ["fob sync join ~/Sync/fob"])
    ) { context in
        let didAdoptPassphrase = try context.session.joinSync(
            in: Path(context.arguments.operands[0]),
            passphrase: context.path(.passphraseFile).map { try Passphrase($0.readPassword()) })
        context.presentRecoveryCodeIfNeeded()
        context.session.syncIfChanged()
        try context.printSyncSummary { "Joined \($0)" }
        guard didAdoptPassphrase else { return }
        let dates = try context.session.unlock().records().recoveryMethods
            .compactMap(\.addedAt).map(TimeFormat.local)
        let recovery =
            dates.isEmpty
            ? "It has no recovery code: run 'fob slots add'."
            : "Only its recovery code, issued \(dates.formattedAsList(.or)), works here."
        context.console.inform("This computer now uses the synced vault's passphrase. \(recovery)")
    }

    static let syncStatus = CommandHandler(
        Command("sync status", summary: "Show each computer, when it was last seen, and any problems")
    ) { context in
        let folder = try context.session.syncFolder()
        let vault = try context.session.unlock(restartingIdleTimer: false)
        guard let status = try context.session.syncFolderStatus(vault) else { return }
        let problems = status.problemMessages(in: folder).map(\.commandLineText)
        let warnings = try context.session.safetyDiagnostics(
            of: vault, folderStatus: status, includingFolderProblems: false
        ).map(
            \.message.commandLineText
        )
        let rows = status.files.map { file in
            [
                StyledLine(String(file.vaultCopy.path.name.prefix(RecordID.shortLength)), .dim),
                StyledLine(file.state.code, file.state == .current ? .success : .warning),
                StyledLine(file.lastSeen.map { "last seen \(TimeFormat.local($0))" } ?? ""),
                StyledLine(file.deviceName) + StyledLine(file.isThisDevice ? " (this computer)" : "", .dim),
            ]
        }
        try context.printResult(
            ["Folder: \(folder.path)"] + StyledLine.table(rows)
                + (problems + warnings).map { StyledLine($0, .warning) },
            json: json(of: status, in: folder).adding(["warnings": warnings]))
    }

    static let stopSync = CommandHandler(
        Command(
            "sync stop", summary: "Stop syncing on this computer",
            details: "Nothing is deleted from the vault or the sync folder.")
    ) { context in
        try context.session.stopSync()
        try context.printResult(["This computer no longer syncs."], json: ["folder": nil])
    }
}

extension Context {
    /// - Parameter heading: Says what happened, given the folder's path.
    fileprivate func printSyncSummary(heading: (Path) -> String) throws {
        let folder = try session.syncFolder()
        let vault = try session.unlock()
        let status = try vault.status(of: folder)
        let records = try vault.records()
        let accountCount = records.accounts.active.count
        let contents = accountAndPasskeyCounts(accounts: accountCount, passkeys: records.passkeys.count)
        let computerCount = status.files.count { $0.state == .current }
        let computers = plural(computerCount, one: "1 computer", other: "\(computerCount) computers")
        try printResult(
            ["\(heading(folder.path)): \(contents), \(computers)."],
            json: json(of: status, in: folder).adding(["account_count": accountCount]))
        for problem in status.problemMessages(in: folder) { console.warn(problem) }
    }
}

private func json(of status: SyncFolderStatus, in folder: SyncFolder) -> JSON {
    let devices: [JSON] = status.files.map {
        [
            "file": $0.vaultCopy.path.name, "name": $0.deviceName, "this_device": $0.isThisDevice,
            "last_seen_at": $0.lastSeen, "state": $0.state.code,
        ]
    }
    return [
        "folder": folder.path.description, "paused": status.isPaused, "devices": devices,
        "troubles": status.problemMessages(in: folder).map(\.commandLineText),
    ]
}
