import Dispatch
import FobLinux
import FobOTP
import FobPrompts
import FobText
import Synchronization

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
        let scan = BackgroundScan(scanner)
        defer { scan.cancel() }
        // The prompt must not offer a reader that turns out to be missing.
        if let early = scan.waitUntilReady() { return early }
        prompter.tell("Touch the fingerprint reader, or type.")
        let typed = try prompter.askHidden(label, until: scan.interruption)
        if typed == nil || agentVerification.hasSucceeded, let result = scan.result { return result }
        scan.cancel()
        return try verify(answer: typed ?? Secret([]))
    }

    private func verify(answer: Secret) throws -> VerificationResult {
        guard !answer.isEmpty else { throw wrongPassphraseFailure }
        return try verify(typed: answer)
    }
}

/// A scan that runs while the user may be typing instead.
private final class BackgroundScan: Sendable {
    /// Is canceled when a finger has been read. A reader that fails does not interrupt the typing.
    let interruption = Cancellation()
    private let cancellation = Cancellation()
    private let readiness = DispatchSemaphore(value: 0)
    private let outcome = Mutex<VerificationResult?>(nil)

    init(_ scanner: FingerprintScanner) {
        runOnNewThread { [self] in
            let result = try? scanner.scan(until: cancellation) { readiness.signal() }
            outcome.withLock { $0 = result }
            readiness.signal()
            switch result {
            case .verified, .wrongFinger: interruption.cancel()
            default: break
            }
        }
    }

    var result: VerificationResult? { outcome.withLock { $0 } }

    /// Returns the result, if there already is one. A reader that is slow to start delays the prompt only briefly.
    func waitUntilReady() -> VerificationResult? {
        _ = readiness.wait(timeout: .now() + 3)
        return result
    }

    func cancel() { cancellation.cancel() }
}
