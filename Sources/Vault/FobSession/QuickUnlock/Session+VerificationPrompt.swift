import Dispatch
import FobLinux
import FobOTP
import FobPrompts
import FobText

/// One prompt that takes the PIN, the passphrase or a finger, in a terminal or a dialog.
extension Session {
    private static let wrongPassphraseLimit = 3

    /// Asks until the user is verified. Returns false if only the passphrase works, at once or after misses.
    func verifyByQuickUnlockPrompt() throws -> Bool {
        guard let prompter else { return false }
        var wrongPassphrases = 0
        var isReaderWorking = true
        while true {
            let methods = verificationMethods()
            let scanner = isReaderWorking ? fingerprintScanner() : nil
            guard methods.hasPIN || scanner != nil else { return false }
            let result = try ask(prompter, for: methods.fieldLabel, scanningWith: scanner)
            guard let message = result.message else { return true }
            switch result {
            case .readerFailed, .needsPassphrase: isReaderWorking = false
            case .wrongPassphrase: wrongPassphrases += 1
            default: break
            }
            guard wrongPassphrases < Self.wrongPassphraseLimit else { throw wrongPassphraseFailure }
            prompter.tell(message)
        }
    }

    private func ask(_ prompter: any Prompter, for label: String, scanningWith scanner: FingerprintScanner?)
        throws -> VerificationResult
    {
        guard let scanner else { return try verify(answer: prompter.askHidden(label)) }
        let (readiness, interruption) = (DispatchSemaphore(value: 0), Cancellation())
        let scan = FingerprintScan(scanner) { result in
            readiness.signal()
            // A reader that fails does not interrupt the typing.
            switch result {
            case .verified, .wrongFinger: interruption.cancel()
            default: break
            }
        }
        defer { scan.cancel() }
        // The prompt must not offer a reader that turns out to be missing, or wait long for a slow one.
        _ = readiness.wait(timeout: .now() + 3)
        if let early = scan.result { return early }
        prompter.tell("Touch the fingerprint reader, or type.")
        let typed = try prompter.askHidden(label, until: interruption)
        if typed == nil || agentVerification.hasSucceeded, let result = scan.result { return result }
        scan.cancel()
        return try verify(answer: typed ?? Secret([]))
    }

    private func verify(answer: Secret) throws -> VerificationResult {
        guard !answer.isEmpty else { throw wrongPassphraseFailure }
        return try verify(typed: answer)
    }
}
