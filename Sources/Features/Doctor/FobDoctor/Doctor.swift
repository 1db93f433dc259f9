import FobClipboard
import FobExtension
import FobLinux
import FobMaintenance
import FobSession

/// Checks the vault, its copies and the system. It repairs nothing, and changes only what any unlock would.
package struct Doctor {
    private let session: Session
    private let environment: Environment
    private let clipboard: Clipboard?

    /// - Parameter clipboard: `nil` if there is no way to copy.
    package init(session: Session, environment: Environment, clipboard: Clipboard?) {
        self.session = session
        self.environment = environment
        self.clipboard = clipboard
    }

    package static var clock: Diagnostic { .clock(isSynchronized: WallClock.isSynchronized) }

    package func diagnostics() throws -> [Diagnostic] { try session.vaultDiagnostics() + systemDiagnostics }

    /// The checks that need no unlocked vault.
    package var systemDiagnostics: [Diagnostic] {
        [Self.clock, .memory(canLock: ThisProcess.canLockMemory)] + session.agentDiagnostics
            + DesktopChecks(session: session, environment: environment, clipboard: clipboard).diagnostics
            + securityKeyDiagnostics() + extensionDiagnostics + session.passphraseFileDiagnostics
    }

    private var extensionDiagnostics: [Diagnostic] {
        ((try? SupportedBrowser.all(in: environment)) ?? []).compactMap {
            $0.diagnostic(host: try? Helper.extensionHost.path(), in: environment)
        }
    }
}
