import FobCommandLine
import FobLinux
import FobOTP
import FobSession
import FobTerminal
import FobText

/// The `fob` command.
package enum Fob {
    private static let groups: KeyValuePairs<String, [CommandHandler]> = [
        "Codes": [.live, .app, .pick, .code, .list, .verify, .demo],
        "Accounts": [
            CommandHandler(.add, helper: .transfer), .show, .edit, .tags, .renameTag, .removeTag,
            .completeTags, .reorder, .remove, .restore, .trash,
            .purge,
        ],
        "Backup codes": [
            .backupCodes, .addBackupCodes, .useBackupCode, .listBackupCodes, .undoBackupCode,
            .removeBackupCodes,
        ],
        "Import and export": [.import, .export, .qr].map { CommandHandler($0, helper: .transfer) },
        "Passkeys": [
            CommandHandler(.browse, helper: .browse), .passkey, .listPasskeys, .removePasskey,
            .editPasskey, .turnPasskeysOff, .turnPasskeysOn,
        ] + [.createPasskey, .getPasskey, .keyPIN].map { CommandHandler($0, helper: .passkey) },
        "Browsers": [
            .browserExtension, .extensionStatus, .installExtension, .uninstallExtension, .unlinkSite,
        ],
        "Virtual security key": [
            .virtualKey, .virtualKeyOn, .virtualKeyOff, .virtualKeyStatus, .startVirtualKey, .virtualKeyRelay,
        ],
        "Auth0": Command.ofAuth0.map { CommandHandler($0, helper: .auth0) },
        "Other apps": [.open, .clients, .revokeClient, .askpass],
        "Security keys": [
            .key, .keyInfo, .keyList, .keyCode, CommandHandler(.keyAdd, helper: .transfer), .keyMove,
            .keyRename,
            .keyRemove, .keyPassword,
            .setKeyPassword, .changeKeyPassword, .clearKeyPassword, .rememberKeyPassword, .forgetKeyPassword,
            .keyReset,
        ],
        "Lucky codes": [
            .lucky, .collection, .kinds, .kindsOn, .kindsOff, .resetKinds, .notify, .notifyOn,
            .notifyOff, .notifyTest, .mute, .unmute,
        ],
        "Locking and syncing": [
            .unlock, .lock, .status, .agent, .sync, .setUpSync, .joinSync, .syncStatus, .stopSync,
        ],
        "Your phone": [.mirror, .setUpMirror, .changeMirrorPassword, .watchFolder].map {
            CommandHandler($0, helper: .transfer)
        } + [
            .mirrorStatus, .stopMirror,
        ],
        "PIN and fingerprint": [.pin, .setPIN, .removePIN, .setReopenTime, .fingerprint],
        "The vault": [
            .initialize, .passwd, .slots, .addSlot, .removeSlot, .recover, .backups, .saveBackup,
            .restoreBackup,
            .config, .doctor,
        ],
        "Keyboard shortcut": [.shortcut, .shortcutOn, .shortcutOff],
        "Help": [.help, .completions, .manual, .clearClipboard],
    ]

    /// What plain `fob --help` shows.
    private static var everydayCommands: [Command] {
        [CommandHandler.live, .code, .list, .pick, .app].map(\.command) + [.add, .import]
            + [CommandHandler.edit, .remove, .unlock, .lock, .doctor].map(\.command)
    }

    /// Whoever waits for a code must not wait for the mirror too.
    private static let commandsThatGiveCodes: [CommandHandler] = [
        .live, .pick, .code, .list, .verify, .open, .askpass, .keyCode,
    ]

    private static let globalOptions: [Option] = [.json, .yes, .gui]

    static let program = Program(
        name: "fob", version: Release.version, summary: "one-time codes from an encrypted vault",
        groups: groups.map { Program.Group($0, $1.map(\.command)) }, globalOptions: globalOptions,
        topics: [
            Program.Topic(
                "Arguments",
                [
                    "QUERY": """
                    An ID (8 characters are enough), or words to find in the issuer, name and tags. Case and accents \
                    are ignored, and an exact match wins.
                    """,
                    "TIME":
                        "Unix seconds or ISO 8601, such as 2030-01-31T12:00:00Z. Without a time zone, it is local time.",
                ]),
            Program.Topic(
                "Short forms",
                [
                    "fob QUERY":
                        "The same as 'fob code QUERY', when you type it at a shell. Never in a script.",
                    "fob ls, fob get": "The same as 'fob list' and 'fob code'.",
                    "fob copy QUERY": "The same as 'fob code QUERY --copy'.",
                ]),
            Program.Topic(
                "Environment",
                [
                    "FOB_HOME": "Store everything in this folder instead of ~/.local/share/fob.",
                    "FOB_PASSPHRASE_FILE":
                        "Read the passphrase from this file's first line, and never prompt. Only 'fob unlock' then starts the agent.",
                    "NO_COLOR": "Do not use colors.",
                ]),
            Program.Topic(
                "Files",
                [
                    "~/.local/share/fob": "The vault, vault.fob, and its backups.",
                    "PREFIX/share/doc/fob": "The guides, and a Python script that reads a vault without Fob.",
                ]),
            Program.Topic(
                "Exit status",
                [
                    "0": "Success", "1": "Failure", "2": "Usage error", "3": "No match, or several matches",
                    "4": "Locked, or wrong password", "5": "Partial success",
                ]),
        ],
        aliases: ["ls": ["list"], "get": ["code"], "copy": ["code", Option.copy.flag]],
        synonyms: [
            "search": "list", "otp": "code", "totp": "code", "tag": "tags",
            "new": "add",
            "remove": "rm", "delete": "rm", "del": "rm", "rename": "edit", "mv": "edit", "move": "reorder",
            "password": "passwd", "passphrase": "passwd", "settings": "config", "undo": "restore",
        ])

    /// Runs the command line, and exits.
    ///
    /// - Parameter overrides: The commands that a helper program implements on behalf of `fob`.
    package static func main(implementing overrides: [CommandHandler] = []) -> Never {
        let console = Console(environment: .current)
        do {
            try ThisProcess.harden()
            let arguments = Array(CommandLine.arguments.dropFirst())
            if let invocation = plainRequestForCode(arguments) {
                try run(.code, Context(invocation, console: console, environment: .current), givesCode: true)
            } else {
                try runAnyCommand(arguments, overrides: overrides, console: console)
            }
            ThisProcess.exit(status: 0)
        } catch let interruption as Interrupted {
            ThisProcess.exit(signal: interruption.signal)
        } catch let error as SystemError where error.isBrokenPipe {
            // The reader has closed the pipe, as `head` does, so there is nothing to report.
            ThisProcess.exit(status: Failure.Category.failed.rawValue)
        } catch {
            let failure = Failure(error)
            console.report(failure)
            ThisProcess.exit(status: failure.category.rawValue)
        }
    }

    /// Parses `fob code` without defining the other commands, which would add a tenth to its time. Help and mistakes
    /// are left to the whole program.
    private static func plainRequestForCode(_ arguments: [String]) -> Invocation? {
        guard arguments.first == "code" else { return nil }
        OpenSSL.setUpInBackground()
        let parser = Program(
            name: "fob", version: Release.version, summary: "",
            groups: [Program.Group("", [CommandHandler.code.command])], globalOptions: globalOptions,
            topics: [], aliases: [:], synonyms: [:])
        guard let invocation = try? parser.parse(arguments), !invocation.has(Program.help),
            !invocation.has(Program.version)
        else { return nil }
        return invocation
    }

    private static func runAnyCommand(_ arguments: [String], overrides: [CommandHandler], console: Console)
        throws
    {
        let bareQuery = BareQuery(arguments, of: program)
        let invocation = try bareQuery?.invocation ?? program.parse(arguments)
        let command = invocation.command
        if invocation.has(Program.help) {
            try console.write(
                command.name.isEmpty
                    ? program.shortHelp(listing: everydayCommands) : program.help(for: command))
        } else if invocation.has(Program.version) {
            try console.write("\(program.name) \(program.version)\n")
        } else if let handler = bareQuery?.handler
            ?? (overrides + groups.flatMap(\.value)).first(where: { $0.command.name == command.name })
        {
            try run(
                handler, Context(invocation, console: console, environment: .current),
                givesCode: commandsThatGiveCodes.contains { $0.command.name == command.name })
        }
    }

    private static func run(_ handler: CommandHandler, _ context: Context, givesCode: Bool) throws {
        defer { context.session.finish(waitingForMirror: !givesCode) }
        do {
            try handler.run(context)
        } catch {
            context.printPendingRecoveryCode()
            let failure = Failure(error)
            if !failure.isUnansweredPrompt { context.showInDialog(failure.fullMessage.commandLineText) }
            throw error
        }
    }
}
