import FobAuth0Storage
import FobCommandLine
import FobCommands
import FobSession
import FobTerminal
import FobText
import FobVault

func showRecoveryCodes(_ context: Context) throws {
    let codes = try context.session.authenticate().vault.records().savedRecoveryCodes
    let rows = codes.map {
        [StyledLine($0.id.short, .dim), StyledLine($0.code, .bold), StyledLine($0.caption)]
    }
    try context.printResult(StyledLine.table(rows, widthLimit: 100), json: codes.map(\.json).json)
    if codes.isEmpty {
        context.console.inform("No recovery codes are saved. Run 'fob auth0 enroll recovery-code --keep'.")
    }
}

func eraseRecoveryCode(_ context: Context) throws {
    let vault = try context.session.unlock()
    let id = context.arguments.operands[0]
    let codes = try vault.records().savedRecoveryCodes
    guard let code = codes.first(where: { $0.id.short == id || $0.id.description == id }) else {
        throw Failure(
            "No recovery code has that ID.", code: .noSingleMatch,
            remedy: CommandLineAdvice("Run 'fob auth0 recovery-codes' to see them."))
    }
    try context.confirm("Permanently erase the recovery code of \(code.caption)?")
    try vault.update { $0.erase(code) }
    try context.printResult(["Erased the recovery code."], json: ["id": code.id.description])
}
