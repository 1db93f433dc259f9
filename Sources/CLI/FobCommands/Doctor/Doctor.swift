import FobCommandLine
import FobDoctor
import FobMaintenance
import FobTerminal
import FobText

extension CommandHandler {
    static let doctor = CommandHandler(
        Command(
            "doctor", summary: "Check the vault, its backups, the clock, the desktop and security keys",
            details:
                "It also warns of accounts that have no backup codes, are near-duplicates, or are on only one of the connected security keys. It repairs nothing, and changes only what any unlock would. Exit status 1 means that it found a problem. Warnings alone give 0."
        )
    ) { context in
        let doctor = Doctor(
            session: context.session, environment: context.environment, clipboard: try? context.clipboard())
        let diagnostics = try doctor.diagnostics() + doctor.checkUpDiagnostics()
        let styles: [Diagnostic.Status: StyledLine.Style] = [
            .ok: .success, .warning: .warning, .problem: .error,
        ]
        try context.printResult(
            StyledLine.table(
                diagnostics.map {
                    [
                        StyledLine($0.status.rawValue, styles[$0.status] ?? .plain), StyledLine($0.check),
                        StyledLine($0.message.commandLineText),
                    ]
                }),
            json: diagnostics.map {
                ["check": $0.check, "status": $0.status.rawValue, "message": $0.message.commandLineText]
                    as JSON
            }.json)
        let problemCount = diagnostics.count { $0.status == .problem }
        guard problemCount == 0 else {
            throw Failure(
                plural(problemCount, one: "Found 1 problem.", other: "Found \(problemCount) problems."))
        }
    }
}
