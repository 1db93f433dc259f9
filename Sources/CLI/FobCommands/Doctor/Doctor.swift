import FobCommandLine
import FobLinux
import FobMaintenance
import FobTerminal
import FobText

extension CommandHandler {
    static let doctor = CommandHandler(
        Command(
            "doctor", summary: "Check the vault, its backups, the clock, the desktop and security keys",
            details:
                "It changes no more than any unlock does. Exit status 1 means that it found a problem; warnings alone give 0."
        )
    ) { context in
        let findings =
            try context.session.vaultDiagnostics() + [
                .clock(isSynchronized: WallClock.isSynchronized), .memory(canLock: ThisProcess.canLockMemory),
            ] + context.session.agentDiagnostics + DesktopChecks(context).diagnostics
            + securityKeyDiagnostics()
            + context.extensionDiagnostics + context.session.passphraseFileDiagnostics
        let styles: [Diagnostic.Status: StyledLine.Style] = [
            .ok: .success, .warning: .warning, .problem: .error,
        ]
        try context.printResult(
            StyledLine.table(
                findings.map {
                    [
                        StyledLine($0.status.rawValue, styles[$0.status] ?? .plain), StyledLine($0.check),
                        StyledLine($0.message.commandLineText),
                    ]
                }),
            json: findings.map {
                ["check": $0.check, "status": $0.status.rawValue, "message": $0.message.commandLineText]
                    as JSON
            }.json)
        let problems = findings.count { $0.status == .problem }
        guard problems == 0 else { throw Failure("Found \(problems.counted("problem")).") }
    }
}
