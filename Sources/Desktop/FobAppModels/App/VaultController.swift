import FobClipboardExpiry
import FobCodeList
import FobLinux
import FobPrompts
import FobSession
import FobText
import FobVault
import Observation

/// The base of every screen: it knows whether the vault is open and what it holds, and runs jobs on it.
///
/// It watches the agent, so it unlocks and locks together with the command line. Nothing here blocks the main thread.
@MainActor @Observable package final class VaultController {
    package enum Phase: Equatable {
        case starting
        /// No vault exists yet.
        case new
        case locked
        case open
        /// The vault cannot be read, for the reason given.
        case unreadable(String)
        /// The window has closed.
        case ended
    }

    /// Makes the session of one job. Warnings go to the closure.
    package typealias SessionMaker =
        @Sendable (any Prompter, _ warn: @escaping @Sendable (Message) -> Void) -> Session

    package private(set) var phase = Phase.starting
    package private(set) var contents = VaultContents()
    /// All records, including icons and the collection. They are loaded a moment after ``contents``.
    package private(set) var records = Records()
    package private(set) var device: DeviceState
    package private(set) var now: UnixTime
    /// Whether the window has the focus. Secrets are visible only while it does.
    package var isFocused = false {
        didSet {
            guard isFocused else { return }
            hasLockedSinceFocus = false
            if phase != .starting { refresh() }
        }
    }
    /// What can reopen the locked vault, besides the passphrase.
    package private(set) var reopeningMethods = VerificationMethods.passphraseOnly
    /// Whether the vault has locked since the user last turned to the window. The screen may then be locked too.
    var hasLockedSinceFocus = false
    package let toasts = ToastCenter()
    package let dialogs = DialogQueue()
    package let home: Path
    package let platform: any PlatformServices
    package let clock: WallClock
    /// Called when the phase, the contents or the records have changed.
    @ObservationIgnored package var didChange: () -> Void = {}

    private var jobCount = 0
    private var slowJobCount = 0
    let makeSession: SessionMaker
    private let usesSystemBus: Bool
    /// This setting is stored apart from ``contents``, because a copy can finish after the window has closed.
    @ObservationIgnored private(set) var clipboardTimeout = Settings().clipboardTimeout
    /// The number of copies so far that stay on the clipboard when the window closes.
    @ObservationIgnored var protectedCopyCount = 0
    @ObservationIgnored var cancelFileChooser: () -> Void = {}
    @ObservationIgnored private var key: DataKey?
    /// This number rises at each lock, so that a job which started earlier cannot bring the key back.
    @ObservationIgnored private var lockGeneration = 0
    /// Whether the agent or the keyring held the key at the last refresh. If so, they decide when the app locks.
    @ObservationIgnored private var wasKeyCached = false
    @ObservationIgnored private var lastActivity = 0.0
    @ObservationIgnored private var idleTimer: Task<Void, Never>?
    @ObservationIgnored private var screenLockWatcher: ScreenLockWatcher?
    @ObservationIgnored private var watcher: VaultFolderWatcher?
    @ObservationIgnored private var pendingRefresh: Task<Void, Never>?
    private let refreshQueue = SerialTaskQueue()
    let copyQueue = SerialTaskQueue()

    /// - Parameter usesSystemBus: Whether to listen for the screen lock. Tests of models leave the real bus alone.
    package init(
        home: Path, clock: WallClock = .system, platform: any PlatformServices, usesSystemBus: Bool = true,
        makeSession: @escaping SessionMaker
    ) {
        self.home = home
        self.clock = clock
        self.platform = platform
        self.usesSystemBus = usesSystemBus
        self.makeSession = makeSession
        device = DeviceState(in: home)
        now = clock.now
        watcher = try? VaultFolderWatcher { [weak self] in self?.refresh() }
    }

    package var accountIndex: AccountIndex { contents.accountIndex }

    package var isBusy: Bool { jobCount > 0 }

    /// Whether a job has taken long enough to be worth a spinner, and is not just waiting for an answer.
    package var isWorking: Bool { slowJobCount > 0 && dialogs.pending.isEmpty }

    /// Updates ``now``, and returns the time in seconds until the next tick is due.
    @discardableResult
    package func tick() -> Double {
        let time = clock.preciseNow
        now = UnixTime(time)
        lockIfIdle()
        return 1 - time.truncatingRemainder(dividingBy: 1)
    }

    /// Reloads whatever has changed. Calls that come before the reload has started share it.
    @discardableResult
    package func refresh() -> Task<Void, Never> {
        let task =
            pendingRefresh
            ?? refreshQueue.enqueue { [self] in
                pendingRefresh = nil
                await reload()
            }
        pendingRefresh = task
        return task
    }

    /// Records a key press or a click, which postpones the idle lock.
    package func recordActivity() {
        lockIfIdle()
        guard phase == .open, WallClock.uptime - lastActivity >= 0.5 else { return }
        lastActivity = WallClock.uptime
        guard wasKeyCached else { return }
        // An agent that was killed sends no notification, so this is also where the app finds out.
        Task {
            let isStillUnlocked =
                (try? await run(with: key) { $0.isUnlockedInAgent(restartingIdleTimer: true) })?.value
                ?? false
            if !isStillUnlocked { refresh() }
        }
    }

    /// Locks the vault for the command line too.
    @discardableResult
    package func lock() -> Task<Void, Never> {
        close(as: .locked)
        let task = refreshQueue.enqueue { [self] in
            await reportingErrors("Could Not Lock Everywhere") {
                _ = try await run(with: nil) { try $0.lock() }
            }
            close(as: .locked)
        }
        platform.keepRunning { await task.value }
        return task
    }

    /// Discards the key and the contents when the window closes. The agent stays unlocked.
    package func end() {
        watcher = nil
        close(as: .ended)
        didChange = {}
    }

    /// Runs a job in a session of its own, which may show dialogs.
    ///
    /// Its changes are in ``contents`` when this returns. It throws `CancellationError` if the user canceled a dialog.
    package func perform<Value: Sendable>(_ work: @escaping @Sendable (Session) throws -> Value) async throws
        -> Value
    {
        let generationAtStart = lockGeneration
        let key = key
        jobCount += 1
        let job = Task { try await run(with: key, work) }
        platform.keepRunning { _ = await job.result }
        let spinnerTask = Task {
            try await Task.sleep(for: .milliseconds(300))
            slowJobCount += 1
            _ = await job.result
            slowJobCount -= 1
        }
        let result = await job.result
        spinnerTask.cancel()
        let lockedDuringJob = lockGeneration != generationAtStart
        if let newKey = (try? result.get())?.key, newKey != key, !lockedDuringJob {
            self.key = newKey
            wasKeyCached = false
            lastActivity = WallClock.uptime
        }
        jobCount -= 1
        await refresh().value
        return try result.get().value
    }

    /// Runs background work with no spinner and no error dialog. Returns `nil` if it fails or the vault is locked.
    package func performSilently<Value: Sendable>(_ work: @escaping @Sendable (Session) throws -> Value) async
        -> Value?
    {
        guard let key else { return nil }
        return try? await run(with: key, work).value
    }

    private func reload() async {
        guard phase != .ended else { return }
        let generationAtStart = lockGeneration
        let keyAtStart = key
        // A result from before a lock or a new key must be dropped, or it could unlock the app again.
        var isOutdated: Bool { lockGeneration != generationAtStart || key != keyAtStart }
        let watchFolders = watcher?.watchFolders
        let previous = VaultState.Previous(
            key: key, fileStatus: contents.version.fileStatus, wasKeyCached: wasKeyCached,
            isFirstRead: phase == .starting)
        do {
            let (state, device) = try await run(with: nil) { session in
                watchFolders?(session.foldersToWatch)
                return (try VaultState(readingFrom: session, previous: previous), session.device)
            }.value
            guard !isOutdated else { return }
            let wasToldToLock = phase == .open && device.lockToken != self.device.lockToken
            if device != self.device { self.device = device }
            await apply(wasToldToLock ? .locked(.passphraseOnly) : state)
        } catch {
            guard !isOutdated else { return }
            // The key changed in the middle of the read. That is handled as if it had changed before.
            if Failure(error).category == .locked { return await apply(.rekeyed) }
            close(as: error is CancellationError ? .locked : .unreadable(error.appText))
        }
    }

    private func apply(_ state: VaultState) async {
        switch state {
        case .new: close(as: .new)
        // A running job that changes the passphrase, or unlocks, is about to deliver the key.
        case .rekeyed where isBusy, .locked where isBusy && key == nil: break
        case .rekeyed: close(as: .locked)
        case .locked(let methods):
            close(as: .locked)
            if methods != reopeningMethods { reopeningMethods = methods }
        case .open(let key, let newContents, let isKeyCached):
            if phase != .open {
                lastActivity = WallClock.uptime
                now = clock.now
            }
            self.key = key
            wasKeyCached = isKeyCached
            phase = .open
            if let newContents { contents = newContents }
            clipboardTimeout = accountIndex.settings.clipboardTimeout
            restartIdleTimer()
            updateScreenLockWatcher()
            didChange()
            if newContents != nil { await readRecords() }
        }
    }

    private func readRecords() async {
        let generationAtStart = lockGeneration
        do {
            let records = try await run(with: key) { try $0.unlock().records() }.value
            guard lockGeneration == generationAtStart else { return }
            self.records = records
            toasts.setWarning(nil, about: .unreadableVault)
            didChange()
        } catch let error as UnreadableVault {
            toasts.setWarning(
                "Your codes are intact, but the vault cannot be changed. \(error)", about: .unreadableVault)
        } catch {
            // The key has just changed, which triggers another refresh.
        }
    }

    /// Discards the key and everything that was decrypted with it.
    private func close(as newPhase: Phase) {
        let isAlreadyClosed = newPhase == phase && key == nil
        guard !isAlreadyClosed, phase != .ended else { return }
        // Locking clears the clipboard. Closing the window leaves a copied code until its timeout.
        let isLocking = phase == .open && newPhase != .ended
        if isLocking {
            ClipboardPermit(home: home).revoke()
            hasLockedSinceFocus = true
        }
        if phase == .open || newPhase == .ended {
            lockGeneration += 1
            dialogs.cancelAll()
            cancelFileChooser()
            toasts.clear()
        }
        key = nil
        wasKeyCached = false
        reopeningMethods = .passphraseOnly
        contents = VaultContents()
        records = Records()
        phase = newPhase
        idleTimer?.cancel()
        updateScreenLockWatcher()
        didChange()
    }

    /// The app follows the screen by itself only when no agent or keyring holds the key.
    private func updateScreenLockWatcher() {
        guard usesSystemBus, phase == .open, !wasKeyCached, device.locksWithScreen else {
            screenLockWatcher = nil
            return
        }
        screenLockWatcher = screenLockWatcher ?? ScreenLockWatcher { [weak self] in self?.close(as: .locked) }
    }

    /// The time until the app's own idle lock, which applies only when no agent or keyring holds the key.
    private var secondsUntilIdle: Double? {
        guard phase == .open, !wasKeyCached else { return nil }
        return lastActivity + Double(device.idleTimeout(synced: accountIndex.settings)) - WallClock.uptime
    }

    private func lockIfIdle() {
        if let secondsUntilIdle, secondsUntilIdle <= 0 { close(as: .locked) }
    }

    private func restartIdleTimer() {
        idleTimer?.cancel()
        idleTimer = Task { [weak self] in
            while let seconds = self?.secondsUntilIdle, (try? await Task.sleep(for: .seconds(seconds))) != nil
            {
                self?.lockIfIdle()
            }
        }
    }
}
