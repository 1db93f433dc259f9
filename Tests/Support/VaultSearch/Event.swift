/// Something that happens on one computer.
struct Event: CustomStringConvertible {
    enum Action {
        case add
        case hotp
        /// Moves the account to the trash, and purges it.
        case purge(account: String)
        /// Runs `fob backups restore latest --purged`.
        case restorePurged
        case passwd
        case newRecoveryCode
        /// Runs `fob recover --from` on the sync folder.
        case recover(code: String)
        /// Gives the computer each passphrase that it asks for, or else just syncs.
        case join
        /// Runs `fob sync stop`, after which only the backups get the computer's changes.
        case stopSync
        /// The sync program brings another computer's file. `age` counts back from its newest version.
        case receive(from: Int, age: Int = 0, isTruncated: Bool = false)
        /// Some tool puts back one of ``Computer/earlierVaults``.
        case putBack(version: Int)
    }

    let computer: Int
    let action: Action

    var description: String { "\(Computer.name(computer)): \(actionText)" }

    /// The first word of its description.
    var kind: String { String(actionText.prefix { $0 != " " }) }

    private var actionText: String {
        switch action {
        case .add: "add"
        case .hotp: "hotp"
        case .purge(let account): "purge \(account)"
        case .restorePurged: "bring-back"
        case .passwd: "passwd"
        case .newRecoveryCode: "new-code"
        case .recover(let code): "recover with code \(code)"
        case .join: "join"
        case .stopSync: "stop-sync"
        case .receive(let sender, let age, let isTruncated):
            "receive \(Computer.name(sender))'s file" + (age > 0 ? ", \(age) versions old" : "")
                + (isTruncated ? ", cut short" : "")
        case .putBack(let version): "put-back vault \(version)"
        }
    }
}
