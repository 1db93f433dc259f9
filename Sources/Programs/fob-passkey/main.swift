import FobCommandLine
import FobCommands
import FobPasskeys
import FobPrompts
import FobTerminal
import FobText
import FobVault

// This program has the commands that need libfido2 and the WebAuthn client, so that `fob` starts without loading them.

Fob.main(implementing: [
    CommandHandler(.createPasskey) { context in try context.runCeremony { try $0.create($1, origin: $2) } },
    CommandHandler(.getPasskey) { context in try context.runCeremony { try $0.get($1, origin: $2) } },
    .listKeyPasskeys, .deleteKeyPasskey,
    CommandHandler(.keyPIN) { context in
        try context.makeCeremony().setSecurityKeyPIN(
            context.path(.newPINFile)?.readPassword(as: .newPIN))
        try context.printResult(["The key's PIN is set."], json: ["pin": true])
    },
    CommandHandler(.addSlot) { context in
        let method = try context.makeCeremony().addSecurityKeyUnlockMethod(
            named: String(context.arguments[.keyName]?.prefix(100) ?? ""))
        try context.printResult(
            ["The key can now unlock the vault. To use it, run 'fob unlock --key'."], json: method.json)
    },
    CommandHandler(.unlock) { context in
        try context.stayUnlocked(after: context.makeCeremony().unlockWithSecurityKey)
    },
])
