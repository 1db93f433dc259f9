import FobAccounts
import FobCodeList
import FobGrants
import FobHardware
import FobKeyAccounts
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobText
import FobVault
import Observation

/// One key: its accounts, and what can be done to it.
@MainActor @Observable package final class KeySection: Equatable {
    package struct Row: Equatable {
        package let id: RecordID
        package let issuer: String
        package let name: String
        package var code: String?
        package var digits: Int
        package var share: Double?
        /// Why there is no code.
        package var hint: String
    }

    package let reader: CardReader
    package private(set) var key: SecurityKey?
    package private(set) var accounts: [KeyAccount] = []
    package private(set) var needsPassword = false
    package private(set) var trouble = ""
    package private(set) var wantsTouch = false
    package internal(set) var isPresent = true
    /// Whether a scan read it, so that it stays after the key has gone.
    var isKept = false
    private var takenCodes = RecentHOTPCodes()
    @ObservationIgnored private var isReading = false
    @ObservationIgnored private var isAsking = false
    /// When to read it again, since other programs can change a key.
    @ObservationIgnored private var retryTime: UnixTime?
    private let shell: VaultController
    private weak let screen: KeysScreen?

    init(_ reader: CardReader, shell: VaultController, on screen: KeysScreen) {
        (self.reader, self.shell) = (reader, shell)
        self.screen = screen
    }

    package nonisolated static func == (left: KeySection, right: KeySection) -> Bool { left === right }

    package var title: String { key?.label ?? reader.name }

    package var subtitle: String {
        let room = needsPassword ? nil : key?.freeSlots(accounts.count).map { "\($0) free" }
        return [
            key.map { "Firmware \($0.firmware)" }, isPresent ? reader.transport.rawValue : "Scanned", room,
        ].compactMap(\.self).joined(separator: " · ")
    }

    package var isUsable: Bool { isPresent && key != nil && !needsPassword }

    package var hasPassword: Bool { key?.status.hasPassword == true }

    package var canRemember: Bool { hasPassword && isUsable && shell.phase == .open }

    package var isRemembered: Bool { key.map(shell.records.remembers) == true }

    package func accounts(matching text: String) -> [KeyAccount] {
        accounts.filter { !$0.credential.isHidden }.matching(Query(text))
    }

    package func row(of id: RecordID) -> Row? {
        guard let account = account(id) else { return nil }
        let (now, credential) = (shell.now, account.credential)
        let code = account.code(at: now)?.text ?? takenCodes.shown(of: id, at: now)
        let hints: [OATHReading.State: String] = [
            .needsTouch: "Needs a touch", .counterBased: "Click for a new code", .damaged: "Damaged",
        ]
        return Row(
            id: id, issuer: credential.issuer, name: credential.name, code: code,
            digits: account.reading.digits ?? 6,
            share: code == nil ? nil : credential.period.map { Double($0 - now % $0) / Double($0) },
            hint: code == nil ? hints[account.reading.state] ?? "" : "")
    }

    package func copy(_ id: RecordID) async {
        guard let account = account(id), !isAsking else { return }
        guard isPresent else {
            guard let code = account.code(at: shell.clock.now) else {
                return screen?.askForTap(copying: account) ?? ()
            }
            await shell.copy(code.text, called: account.label)
            return
        }
        isAsking = true
        defer { (isAsking, wantsTouch) = (false, false) }
        let code = await shell.reporting("No Code") { [clock = shell.clock] in
            try await runBlocking {
                try account.takeCode(clock: clock) { Task { @MainActor in self.wantsTouch = self.isAsking } }
            }
        }
        guard let code else { return }
        takenCodes.note(code, of: id, at: shell.clock.now)
        await shell.copy(code.text, called: account.label)
    }

    package func unlock() async {
        guard let key else { return }
        let accessKey = await shell.attempt("Not Unlocked") { [isPresent] session in
            // A key that has left the reader checks the password at its next tap.
            try isPresent
                ? key.unlock(in: session)
                : session.user.flatMap { try $0.askHidden("Password of \(key.label)") }.flatMap {
                    $0.isEmpty ? nil : $0
                }.map(key.status.accessKey)
        }
        guard let accessKey = accessKey.flatMap(\.self) else { return }
        screen?.accessKeys[key.status.salt] = accessKey
        if isPresent { await read() } else { screen?.askForTap(copying: nil) }
    }

    package func rename(_ id: RecordID, issuer: String, name: String) async -> Bool {
        guard let account = account(id) else { return false }
        return await change("Not Renamed") { _, _ in _ = try account.renamed(issuer: issuer, name: name) }
    }

    package func erase(_ id: RecordID) async {
        guard let account = account(id),
            await shell.questions.ask(
                DialogRequest(
                    .destruction("Erase"), "Erase \(account.label)?",
                    "\(title) has no trash, and never gives a secret back.")) != nil
        else { return }
        await change("Not Erased") { key, session in
            try account.erase()
            try session.endGrants(onKey: key.status.salt, name: account.credential.id)
        }
    }

    package func setPassword() async {
        let changed = await change("Not Changed") { key, session in
            session.user?.tell("If you forget it, the only way out is to erase the key's accounts.")
            try key.setPassword(session.user?.askNew("password for the key") ?? Secret([]), in: session)
        }
        if changed { shell.messages.say("The password is set") }
    }

    package func clearPassword() async { await change("Not Changed") { try $0.setPassword(nil, in: $1) } }

    package func toggleRemembering() async {
        let isRemembered = isRemembered
        await change("Not Changed") { key, session in
            let accessKey = isRemembered ? nil : try key.unlock(in: session)
            try session.unlock().update { $0.remember(accessKey, for: key) }
        }
    }

    package func reset() async {
        let question = DialogRequest(
            .destruction("Reset"), "Reset \(title)?",
            "This erases all its one-time code accounts and their password, for ever.")
        guard await shell.questions.ask(question) != nil else { return }
        await change("Not Reset") { try $0.reset(in: $1) }
    }

    /// Reads the key, or says why it cannot be read.
    package func read() async {
        guard !isReading else { return retryTime = 0 }
        (isReading, retryTime) = (true, nil)
        defer { isReading = false }
        do {
            let (reader, known, records, clock) = (reader, key, shell.catalog.records, shell.clock)
            let (key, accounts) = try await runBlocking { [typed = screen?.accessKeys] in
                let key = try known?.renewed() ?? SecurityKey(reader)
                return (
                    key,
                    try key.isUnlocked() || key.unlock(remembered: records)
                        || typed?[key.status.salt].map(key.accepts) == true
                        ? try key.accounts(at: clock.now, includingHidden: true) : nil
                )
            }
            shell.tick()
            retryTime = retryTime ?? shell.clock.now + 30
            (self.key, self.accounts, needsPassword, trouble) = (key, accounts ?? [], accounts == nil, "")
        } catch KeyError.noApplet {
        } catch {
            guard isPresent else { return }
            (trouble, retryTime) = (Failure(error).description, shell.clock.now + 3)
        }
    }

    private func account(_ id: RecordID) -> KeyAccount? { accounts.first { $0.id == id } }

    func isShown(at now: UnixTime) -> Bool {
        isPresent
            ? key != nil || !trouble.isEmpty
            : now < retryTime ?? 0 && accounts.allSatisfy { !$0.gaveCode }
                || accounts.contains { $0.code(at: now) != nil }
    }

    func follow(_ now: UnixTime) {
        guard isPresent, !isReading, !isAsking,
            now >= retryTime ?? .max
                || trouble.isEmpty && accounts.contains(where: { $0.hasExpired(at: now) })
        else { return }
        Task { await read() }
    }

    @discardableResult
    private func change(_ title: String, _ work: @escaping @Sendable (SecurityKey, Session) throws -> Void)
        async -> Bool
    {
        guard let key else { return false }
        let isDone = await shell.attempt(title) { try work(key, $0) } != nil
        await read()
        return isDone
    }
}
