import FobClipboardExpiry
import FobCodeList
import FobLinux
import FobPrompts
import FobSession
import FobText
import FobVault
import Observation

/// What every screen stands on: whether the vault is open, what it holds, and the way to work on it.
///
/// It follows the agent, so it unlocks and locks with the command line. Nothing here blocks the main thread.
@MainActor @Observable package final class VaultController {
    package enum Phase: Equatable {
        case starting, new, locked, open
        case unreadable(String)
        /// The window has closed.
        case ended
    }

    /// Makes the session of one job. Warnings go to the closure.
    package typealias SessionMaker =
        @Sendable (any Prompter, _ warn: @escaping @Sendable (Message) -> Void) -> Session

    package private(set) var phase = Phase.starting
    package private(set) var contents = VaultContents()
    /// Every record, icons and the collection among them. They come a moment after ``contents``.
    package private(set) var records = Records()
    package private(set) var device: DeviceState
    package private(set) var now: UnixTime
    /// Whether the window is in front. Secrets show only then.
    package var isFocused = false { didSet { if isFocused, phase != .starting { refresh() } } }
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
    /// The setting, which a copy still needs after the window has closed.
    @ObservationIgnored private(set) var clipboardTimeout = Settings().clipboardTimeout
    @ObservationIgnored var cancelFileChooser: () -> Void = {}
    @ObservationIgnored private var key: DataKey?
    /// Rises at each lock, so that no job from before it can bring the key back.
    @ObservationIgnored private var lockGeneration = 0
    @ObservationIgnored private var wasKeyCached = false
    @ObservationIgnored private var lastActivity = 0.0
    @ObservationIgnored private var idleTimer: Task<Void, Never>?
    @ObservationIgnored private var watcher: VaultFolderWatcher?
    @ObservationIgnored private var pendingRefresh: Task<Void, Never>?
    private let refreshQueue = SerialTaskQueue()
    let copyQueue = SerialTaskQueue()

    package init(
        home: Path, clock: WallClock = .system, platform: any PlatformServices,
        makeSession: @escaping SessionMaker
    ) {
        self.home = home
        (self.clock, self.platform, self.makeSession) = (clock, platform, makeSession)
        (device, now) = (DeviceState(in: home), clock.now)
        watcher = try? VaultFolderWatcher { [weak self] in self?.refresh() }
    }

    package var accountIndex: AccountIndex { contents.accountIndex }

    package var isBusy: Bool { jobCount > 0 }

    /// Whether a job has taken long enough to be worth a spinner, and is not just waiting for an answer.
    package var isWorking: Bool { slowJobCount > 0 && dialogs.pending.isEmpty }

    /// Moves ``now`` on, and returns the seconds until it next should be.
    @discardableResult
    package func tick() -> Double {
        let time = clock.preciseNow
        now = UnixTime(time)
        lockIfIdle()
        return 1 - time.truncatingRemainder(dividingBy: 1)
    }

    /// Picks up whatever has changed.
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

    /// Says that the user has done something, which puts off locking.
    package func recordActivity() {
        lockIfIdle()
        guard phase == .open, WallClock.uptime - lastActivity >= 0.5 else { return }
        lastActivity = WallClock.uptime
        guard wasKeyCached else { return }
        // An agent that was killed has told nobody.
        Task {
            if (try? await run(with: key) { $0.isUnlockedInAgent(asUse: true) })?.value != true { refresh() }
        }
    }

    /// Locks the vault for the command line too.
    @discardableResult
    package func lock() -> Task<Void, Never> {
        close(as: .locked)
        let task = refreshQueue.enqueue { [self] in
            await reportingErrors("Not Locked Everywhere") { _ = try await run(with: nil) { try $0.lock() } }
            close(as: .locked)
        }
        platform.keepRunning { await task.value }
        return task
    }

    /// Forgets everything for good, as the window closes. The agent goes on.
    package func end() {
        watcher = nil
        close(as: .ended)
        didChange = {}
    }

    /// Runs a job as a command would: in a session of its own, which may ask questions. What it changed is in
    /// ``contents`` when this returns. Throws `CancellationError` if the user backed out.
    package func perform<Value: Sendable>(_ work: @escaping @Sendable (Session) throws -> Value) async throws
        -> Value
    {
        let (lockGeneration, key) = (lockGeneration, key)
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
        if let newKey = (try? result.get())?.key, newKey != key, lockGeneration == self.lockGeneration {
            (self.key, wasKeyCached, lastActivity) = (newKey, false, WallClock.uptime)
        }
        jobCount -= 1
        await refresh().value
        return try result.get().value
    }

    /// Runs work that the user did not ask for, so it shows no spinner and no failure. `nil` if the vault is locked.
    package func performSilently<Value: Sendable>(_ work: @escaping @Sendable (Session) throws -> Value) async
        -> Value?
    {
        guard let key else { return nil }
        return try? await run(with: key, work).value
    }

    private func reload() async {
        guard phase != .ended else { return }
        let (lockGeneration, key, addWatches) = (lockGeneration, key, watcher?.adder)
        let before = VaultState.Before(
            key: key, status: contents.version.status, wasKeyCached: wasKeyCached, isFirst: phase == .starting
        )
        do {
            let (state, device) = try await run(with: nil) { session in
                addWatches?(session.foldersToWatch)
                return (try VaultState(through: session, after: before), session.device)
            }.value
            guard lockGeneration == self.lockGeneration, key == self.key else { return }
            let wasToldToLock = phase == .open && device.lockToken != self.device.lockToken
            if device != self.device { self.device = device }
            await apply(wasToldToLock ? .locked : state)
        } catch {
            guard lockGeneration == self.lockGeneration, key == self.key else { return }
            // The key can change in the middle of a look, which is then as if it had changed before.
            if Failure(error).category == .locked { return await apply(.rekeyed) }
            close(as: error is CancellationError ? .locked : .unreadable(Failure(error).description))
        }
    }

    private func apply(_ state: VaultState) async {
        switch state {
        case .new: close(as: .new)
        // A job that is changing the passphrase is about to bring the new key, as one that unlocks is.
        case .rekeyed where isBusy, .locked where isBusy && key == nil: break
        case .locked, .rekeyed: close(as: .locked)
        case .open(let key, let contents, let isKeyCached):
            if phase != .open { (lastActivity, now) = (WallClock.uptime, clock.now) }
            (self.key, wasKeyCached, phase) = (key, isKeyCached, .open)
            if let contents { self.contents = contents }
            clipboardTimeout = accountIndex.settings.clipboardTimeout
            restartIdleTimer()
            guard contents != nil else { return didChange() }
            didChange()
            await readRecords()
        }
    }

    private func readRecords() async {
        let lockGeneration = lockGeneration
        do {
            let records = try await run(with: key) { try $0.unlock().records() }.value
            guard lockGeneration == self.lockGeneration else { return }
            self.records = records
            didChange()
        } catch let error as UnreadableVault {
            toasts.warn("Your codes are whole, but nothing can be changed. \(error)")
        } catch {
            // The key has just changed, and that brings another look.
        }
    }

    private func close(as phase: Phase) {
        guard phase != self.phase || key != nil, self.phase != .ended else { return }
        if self.phase == .open, phase != .ended { ClipboardPermit(home: home).revoke() }
        if self.phase == .open || phase == .ended {
            lockGeneration += 1
            dialogs.cancelAll()
            cancelFileChooser()
            toasts.clear()
        }
        (key, wasKeyCached, contents, records, self.phase) = (nil, false, VaultContents(), Records(), phase)
        idleTimer?.cancel()
        didChange()
    }

    /// With no agent to follow, the app keeps the idle time itself.
    private var secondsUntilIdle: Double? {
        phase == .open && !wasKeyCached
            ? lastActivity + Double(accountIndex.settings.idleTimeout) - WallClock.uptime : nil
    }

    private func lockIfIdle() { if secondsUntilIdle ?? 1 <= 0 { close(as: .locked) } }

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
