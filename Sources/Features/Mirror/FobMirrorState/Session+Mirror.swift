import FobLinux
import FobMaintenance
import FobSession
import FobText
import FobVault

extension Session {
    /// This is `nil` if this computer keeps no mirror.
    package func mirrorStatus(_ vault: Vault) throws -> MirrorStatus? {
        guard let location = device.mirror else { return nil }
        let status = try MirrorStatus(of: location, in: vault)
        guard status.needsCheck else { return status }
        // Only the helper can tell a phone's edit from a damaged file. Without it, the file just counts as changed.
        _ = try? MirrorJob([.mirrorCheck], in: vault).report(within: 10)
        return try MirrorStatus(of: location, in: vault)
    }

    /// Stops keeping the mirror on this computer. The file stays, and so does its password, which other computers may
    /// still need.
    ///
    /// - Returns: The file, or `nil` if there was no mirror.
    @discardableResult
    package func stopMirror() throws -> Path? {
        guard device.mirror != nil || hasLostMirror else { return nil }
        return try store.withMirrorLock {
            let file = device.mirror?.file
            try outcomeFile.remove()
            try DeviceState.update(in: store.folder) { $0.mirror = nil }
            return file
        }
    }

    private var outcomeFile: Path { store.folder / MirrorOutcome.fileName }

    /// Whether `device.json` was lost or damaged while this computer kept a mirror. Stopping removes the outcome.
    private var hasLostMirror: Bool { device.mirror == nil && !outcomeFile.isAbsent }

    /// What to say after the passphrase has changed, if the vault has the password of a mirror.
    package var adviceForMirror: Message? {
        guard let records = try? opened?.vault.recordsWithoutAccounts(), !records.mirrors.isEmpty else {
            return nil
        }
        return Message("The mirror for your phone keeps its own password.")
            .suggesting(MirrorRemedy.changePassword)
    }

    /// What keeps the mirror or a watched folder from working until the user acts.
    package var phoneProblems: [Diagnostic] {
        (mirrorDiagnostics + watchDiagnostics).filter { $0.status == .problem }
    }

    /// The checks of the mirror. Its state is checked only if the vault has been opened.
    package var mirrorDiagnostics: [Diagnostic] {
        if hasLostMirror {
            let message: Message =
                "The mirror has stopped, because this computer's settings (device.json) were lost or damaged."
            return [Diagnostic(Diagnostic.Check.mirror, .warning, message, remedy: MirrorRemedy.setUp)]
        }
        guard let vault = opened?.vault, let status = try? mirrorStatus(vault) else { return [] }
        let level: Diagnostic.Status =
            switch status.state {
            case .upToDate: .ok
            case .vaultChanged, .fileChanged, .missingFile: .warning
            case .problem: .problem
            }
        return [Diagnostic(Diagnostic.Check.mirror, level, status.message)]
            + status.warnings.map { Diagnostic(Diagnostic.Check.mirror, .warning, $0) }
    }
}

extension Diagnostic.Check {
    package static let mirror = "mirror"
}

extension VaultStore {
    /// Only one round runs at a time. This is not the vault's lock, so a folder that hangs delays nothing else.
    package func withMirrorLock<Result>(_ body: () throws -> Result) throws -> Result {
        try (folder / "mirror-round.lock").withLock(body)
    }
}
