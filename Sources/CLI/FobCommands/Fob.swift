import FobCommandLine
import FobLinux
import FobSession
import FobTerminal
import FobText

/// The `fob` command.
package enum Fob {
    private static let groups: KeyValuePairs<String, [CommandHandler]> = [
        "Codes": [.live, .app, .code, .list, .verify, .demo],
        "Accounts": [
            CommandHandler(.add, helper: "fob-transfer"), .show, .edit, .reorder, .remove, .restore, .trash,
            .purge,
        ],
        "Moving in and out": [.import, .export, .qr].map { CommandHandler($0, helper: "fob-transfer") },
        "Passkeys": [
            CommandHandler(.browse, helper: "fob-browse"), .passkey, .listPasskeys, .removePasskey,
            .editPasskey,
        ] + [.createPasskey, .getPasskey, .keyPIN].map { CommandHandler($0, helper: "fob-passkey") },
        "Browsers": [.browserExtension, .installExtension, .uninstallExtension, .forgetSite],
        "Auth0": Command.ofAuth0.map { CommandHandler($0, helper: "fob-auth0") },
        "Other apps": [.open, .clients, .revokeClient],
        "Security keys": [
            .key, .keyInfo, .keyList, .keyCode, CommandHandler(.keyAdd, helper: "fob-transfer"), .keyMove,
            .keyRename,
            .keyRemove, .keyPassword,
            .setKeyPassword, .changeKeyPassword, .clearKeyPassword, .rememberKeyPassword, .forgetKeyPassword,
            .keyReset,
        ],
        "Lucky codes": [
            .lucky, .collection, .kinds, .chooseKinds, .dropKinds, .resetKinds, .notify, .notifyOn,
            .notifyOff, .notifyTest, .mute, .unmute,
        ],
        "Locking and syncing": [
            .unlock, .lock, .status, .agent, .sync, .setUpSync, .joinSync, .syncStatus, .stopSync,
        ],
        "The vault": [
            .initialize, .passwd, .slots, .addSlot, .removeSlot, .recover, .backups, .saveBackup,
            .restoreBackup,
            .config, .doctor,
        ],
        "Manuals": [.help, .completions, .manual, .clearClipboard],
    ]

    static let program = Program(
        name: "fob", version: Release.version, summary: "one-time codes from an encrypted vault",
        groups: groups.map { Program.Group($0, $1.map(\.command)) }, globalOptions: [.json, .yes, .gui],
        topics: [
            Program.Topic(
                "Arguments",
                [
                    "QUERY": """
                    An id (8 characters will do), or words to find in issuer, name and tags, whatever their case or \
                    accents. An exact match wins.
                    """,
                    "TIME":
                        "Unix seconds or ISO 8601, such as 2030-01-31T12:00:00Z. Without a zone it is local.",
                ]),
            Program.Topic(
                "Environment",
                [
                    "FOB_HOME": "Keep everything in this folder, not in ~/.local/share/fob.",
                    "FOB_PASSPHRASE_FILE":
                        "Read the passphrase from this file's first line, ask nothing, and start no agent but for 'fob unlock'.",
                    "NO_COLOR": "Write no colors.",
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
                    "0": "Done", "1": "Failed", "2": "Wrong usage", "3": "No match, or several",
                    "4": "Locked, or wrong password", "5": "Done in part",
                ]),
        ],
        synonyms: [
            "ls": "list", "search": "list", "get": "code", "otp": "code", "totp": "code", "copy": "code",
            "new": "add",
            "remove": "rm", "delete": "rm", "del": "rm", "rename": "edit", "mv": "edit", "move": "reorder",
            "password": "passwd", "passphrase": "passwd", "settings": "config", "undo": "restore",
        ])

    /// - Parameter own: The commands that this program implements in the place of `fob`.
    package static func main(implementing own: [CommandHandler] = []) -> Never {
        let console = Console(environment: .current)
        do {
            try ThisProcess.harden()
            let invocation = try program.parse(Array(CommandLine.arguments.dropFirst()))
            if invocation.has(Program.help) {
                try console.write(program.help(for: invocation.command))
            } else if invocation.has(Program.version) {
                try console.write("\(program.name) \(program.version)\n")
            } else {
                let action = (own + groups.flatMap(\.value)).first {
                    $0.command.name == invocation.command.name
                }
                let context = try Context(invocation, console: console, environment: .current)
                defer { context.session.finish() }
                do { try action?.run(context) } catch {
                    if context.pendingRecoveryCode.code != nil,
                        (try? context.printResult([], json: [:])) == nil
                    {
                        console.warn("The recovery code could not be shown; run 'fob slots add' for another.")
                    }
                    if !Failure(error).isUnansweredPrompt {
                        context.showInDialog(Failure(error).fullMessage.commandLineText)
                    }
                    throw error
                }
            }
            ThisProcess.exit(status: 0)
        } catch let interruption as Interrupted {
            ThisProcess.exit(signal: interruption.signal)
        } catch let error as SystemError where error.isBrokenPipe {
            // The reader has had enough, as `head` does.
            ThisProcess.exit(status: Failure.Category.failed.rawValue)
        } catch {
            let failure = Failure(error)
            console.report(failure)
            ThisProcess.exit(status: failure.category.rawValue)
        }
    }
}
