import FobAccounts
import FobTerminal
import FobVault

extension AccountRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .listAccounts: "Run 'fob list' to see your accounts."
        case .listPasskeys: "Run 'fob passkey list' to see them."
        case .listTrash: "Run 'fob trash' to see what is there."
        case .narrowQuery: "Add a word, or use an id:"
        case .restoreOrNarrowQuery: "Run 'fob restore' to bring it back, or be more exact."
        case .moveToTrash: "'fob rm' moves it there."
        case .edit(let id): "'fob edit \(id.short)' changes them."
        case .rename(let id): "To rename the new one: fob edit \(id.short) --name NAME"
        }
    }
}
