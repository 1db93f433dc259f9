import FobCommandLine
import FobCommands
import FobPasskeys
import FobPrompts
import FobTerminal
import FobText
import FobVault

// The commands that need libfido2 and the WebAuthn client. `fob` runs this in its place.

Fob.main(implementing: [
    CommandHandler(.createPasskey) { context in try context.answer { try $0.create($1, origin: $2) } },
    CommandHandler(.getPasskey) { context in try context.answer { try $0.get($1, origin: $2) } },
    CommandHandler(.keyPIN) { context in
        try context.ceremony().setSecurityKeyPIN(
            context.path(.newPINFile)?.readPassword(called: "the new PIN's file"))
        try context.printResult(["The key's PIN is set."], json: ["pin": true])
    },
    CommandHandler(.addSlot) { context in
        let slot = try context.ceremony().addSecurityKeyUnlockMethod(
            named: String(context.arguments[.keyName]?.prefix(100) ?? ""))
        try context.printResult(["The key unlocks the vault now: fob unlock --key"], json: slot.json)
    },
    CommandHandler(.unlock) { context in
        try context.stayUnlocked(after: context.ceremony().unlockWithSecurityKey)
    },
])
