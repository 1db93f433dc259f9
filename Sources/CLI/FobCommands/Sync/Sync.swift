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
                Sync rides on a folder that Syncthing, Nextcloud, Dropbox or a USB stick carries, and is automatic once \
                it is set up. Exit status 5 means that a file there could not be merged.
                """)
    ) { context in
        let survey = try context.session.syncNow()
        let held = survey.files.count { $0.state.blocksMerging && !$0.isThisDevice }
        try context.reportSync(held == 0 ? "Up to date with" : "Partly synced with")
        guard held == 0 else {
            throw Failure("\(held.counted("file")) could not be merged.", code: .doneInPart)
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
        try context.reportSync("Syncing through")
        context.console.inform("On each other computer, run 'fob sync join' on its copy of that folder.")
    }

    static let joinSync = CommandHandler(
        Command(
            "sync join", operands: "DIR", count: 1...1, completion: .files,
            summary: "Join a synced vault, on the next computer",
            details: """
                Accounts that are already here are kept, and go to the other computers. The synced vault's passphrase \
                and recovery code then hold here too. --passphrase-file gives that passphrase if it is not this computer's.
                """,
            options: [.passphraseFile], examples: ["fob sync join ~/Sync/fob"])
    ) { context in
        let didTakeKeys = try context.session.joinSync(
            in: Path(context.arguments.operands[0]),
            passphrase: context.path(.passphraseFile).map { try Passphrase($0.readPassword()) })
        context.presentRecoveryCodeIfNeeded()
        context.session.syncIfChanged()
        try context.reportSync("Joined")
        guard didTakeKeys else { return }
        let dates = try context.session.unlock().records().recoveryMethods
            .compactMap(\.addedAt).map(TimeFormat.local)
        let recovery =
            dates.isEmpty
            ? "It has no recovery code: run 'fob slots add'."
            : "So does its recovery code, issued \(dates.formattedAsList("or")), and no other."
        context.console.inform("The synced vault's passphrase now holds here. \(recovery)")
    }

    static let syncStatus = CommandHandler(
        Command("sync status", summary: "Show each computer, when it was last seen, and any trouble")
    ) { context in
        let folder = try context.session.syncFolder()
        let vault = try context.session.unlock(asUse: false)
        guard let survey = try context.session.syncFolderStatus(vault) else { return }
        let troubles = survey.problemMessages(in: folder).map(\.commandLineText)
        let warnings = try context.session.safetyDiagnostics(
            of: vault, folderStatus: survey, includingFolderProblems: false
        ).map(
            \.message.commandLineText
        )
        let rows = survey.files.map { file in
            [
                StyledLine(String(file.vaultCopy.path.name.prefix(RecordID.shortLength)), .dim),
                StyledLine(file.state.code, file.state == .current ? .success : .warning),
                StyledLine(file.lastSeen.map { "last seen \(TimeFormat.local($0))" } ?? ""),
                StyledLine(file.deviceName) + StyledLine(file.isThisDevice ? " (this computer)" : "", .dim),
            ]
        }
        try context.printResult(
            ["Folder: \(folder.path)"] + StyledLine.table(rows)
                + (troubles + warnings).map { StyledLine($0, .warning) },
            json: json(of: survey, in: folder).adding(["warnings": warnings]))
    }

    static let stopSync = CommandHandler(
        Command(
            "sync stop", summary: "Stop syncing on this computer",
            details: "The vault and the folder stay as they are.")
    ) { context in
        try context.session.stopSync()
        try context.printResult(["This computer no longer syncs."], json: ["folder": nil])
    }
}

extension Context {
    fileprivate func reportSync(_ verb: String) throws {
        let (folder, vault) = try (session.syncFolder(), session.unlock())
        let (survey, records) = try (vault.status(of: folder), vault.records())
        let count = records.accounts.active.count
        let computers = survey.files.count { $0.state == .current }.counted("computer")
        try printResult(
            [
                "\(verb) \(folder.path): \(accountAndPasskeyCounts(accounts: count, passkeys: records.passkeys.count)), \(computers)."
            ],
            json: json(of: survey, in: folder).adding(["account_count": count]))
        for problem in survey.problemMessages(in: folder) { console.warn(problem) }
    }
}

private func json(of survey: SyncFolderStatus, in folder: SyncFolder) -> JSON {
    let devices: [JSON] = survey.files.map {
        [
            "file": $0.vaultCopy.path.name, "name": $0.deviceName, "this_device": $0.isThisDevice,
            "last_seen_at": $0.lastSeen, "state": $0.state.code,
        ]
    }
    return [
        "folder": folder.path.description, "paused": survey.isPaused, "devices": devices,
        "troubles": survey.problemMessages(in: folder).map(\.commandLineText),
    ]
}
