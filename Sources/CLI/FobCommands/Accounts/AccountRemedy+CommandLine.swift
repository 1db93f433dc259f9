import FobAccounts
import FobTerminal
import FobVault

extension AccountRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .listAccounts: "Run 'fob list' to see your accounts."
        case .listPasskeys: "Run 'fob passkey list' to see them."
        case .listTags: "Run 'fob tags' to see your tags."
        case .listTrash: "Run 'fob trash' to see what is there."
        case .narrowQuery: "Add a word, or use an ID:"
        case .restoreOrNarrowQuery(let id):
            "Run 'fob restore \(id.short)' to bring it back, or use a more exact query."
        case .moveToTrash: "Run 'fob rm' to move it there."
        case .edit(let id): "Run 'fob edit \(id.short)' to change them."
        case .rename(let id): "To rename the new one, run 'fob edit \(id.short) --name NAME'."
        }
    }
}
