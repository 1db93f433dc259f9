import FobLinux
import FobSession
import FobText
import Observation

/// Waits for a finger on a lock screen.
///
/// Only one program can use the reader, and the desktop's own lock screen needs it too. So this waits only in a
/// window that the user has turned to since the vault locked.
@MainActor @Observable package final class FingerprintModel {
    package private(set) var isWaiting = false
    package private(set) var errorMessage = ""
    /// Whether the last wait ended without a match, and will not start again by itself.
    private var hasGivenUp = false
    private var retryCount = 0
    private let controller: VaultController
    private let needsFocus: Bool

    /// - Parameter needsFocus: Pass false for a window that the user has just opened, and that soon closes.
    package init(controller: VaultController, needsFocus: Bool) {
        self.controller = controller
        self.needsFocus = needsFocus
    }

    /// A view runs ``scan()`` anew whenever this changes. It is `nil` while the reader must be left alone.
    package var scanID: Int? {
        let isUserHere = !controller.hasLockedSinceFocus && (controller.isFocused || !needsFocus)
        return controller.reopeningMethods.hasFingerprint && isUserHere ? retryCount : nil
    }

    package var offersRetry: Bool {
        controller.reopeningMethods.hasFingerprint && (hasGivenUp || controller.hasLockedSinceFocus)
    }

    package func retry() {
        controller.hasLockedSinceFocus = false
        retryCount += 1
    }

    /// Reads fingers until one matches, the tries are used up or the task is canceled.
    package func scan() async {
        isWaiting = false
        guard scanID != nil else { return }
        hasGivenUp = false
        errorMessage = ""
        while let result = await readFinger() {
            errorMessage = result.message?.appText ?? ""
            if case .wrongFinger(triesLeft: 1...) = result { continue }
            isWaiting = false
            hasGivenUp = result != .verified
            if result == .verified { controller.refresh() }
            return
        }
    }

    private func readFinger() async -> VerificationResult? {
        guard let scanner = try? await controller.run(with: nil, { $0.fingerprintScanner() }).value else {
            return nil
        }
        let result = await Cancellation.run { cancellation in
            try? scanner.scan(until: cancellation) {
                Task { @MainActor in if !cancellation.isCancelled { self.isWaiting = !self.hasGivenUp } }
            }
        }
        return Task.isCancelled ? nil : result
    }
}
