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
@MainActor @Observable package final class SecurityKeySection: Equatable {
    package struct Row: Equatable {
        package let id: RecordID
        package let issuer: String
        package let name: String
        package var code: String?
        package var digits: Int
        package var fractionRemaining: Double?
        /// Why there is no code.
        package var hint: String
    }

    package let reader: CardReader
    package private(set) var key: SecurityKey?
    package private(set) var accounts: [KeyAccount] = []
    package private(set) var needsPassword = false
    package private(set) var errorMessage = ""
    package private(set) var isWaitingForTouch = false
    package internal(set) var isPresent = true
    /// Whether a scan read it, so that it stays after the key has gone.
    var wasScanned = false
    private var recentCodes = RecentHOTPCodes()
    @ObservationIgnored private var isReading = false
    @ObservationIgnored private var isRequestingCode = false
    /// When to read it again, since other programs can change a key.
    @ObservationIgnored private var nextReadTime: UnixTime?
    private let controller: VaultController
    private weak let securityKeys: SecurityKeysModel?

    init(_ reader: CardReader, controller: VaultController, on securityKeys: SecurityKeysModel) {
        (self.reader, self.controller) = (reader, controller)
        self.securityKeys = securityKeys
    }

    package nonisolated static func == (left: SecurityKeySection, right: SecurityKeySection) -> Bool {
        left === right
    }

    package var title: String { key?.label ?? reader.name }

    package var subtitle: String {
        let room = needsPassword ? nil : key?.freeSlots(accounts.count).map { "\($0) free" }
        return [
            key.map { "Firmware \($0.firmware)" }, isPresent ? reader.transport.rawValue : "Scanned", room,
        ].compactMap(\.self).joined(separator: " · ")
    }

    package var isUsable: Bool { isPresent && key != nil && !needsPassword }

    package var hasPassword: Bool { key?.status.hasPassword == true }

    package var canRememberPassword: Bool { hasPassword && isUsable && controller.phase == .open }

    package var isPasswordRemembered: Bool { key.map(controller.records.remembersPassword) == true }

    package func accounts(matching text: String) -> [KeyAccount] {
        accounts.filter { !$0.credential.isHidden }.matching(Query(text))
    }

    package func row(of id: RecordID) -> Row? {
        guard let account = account(id) else { return nil }
        let (now, credential) = (controller.now, account.credential)
        let code = account.code(at: now)?.text ?? recentCodes.visibleCode(of: id, at: now)
        let hints: [OATHReading.State: String] = [
            .needsTouch: "Needs a touch", .counterBased: "Click for a new code", .damaged: "Damaged",
        ]
        return Row(
            id: id, issuer: credential.issuer, name: credential.name, code: code,
            digits: account.reading.digits ?? 6,
            fractionRemaining: code == nil
                ? nil : credential.period.map { Double($0 - now % $0) / Double($0) },
            hint: code == nil ? hints[account.reading.state] ?? "" : "")
    }

    package func copy(_ id: RecordID) async {
        guard let account = account(id), !isRequestingCode else { return }
        guard isPresent else {
            guard let code = account.code(at: controller.clock.now) else {
                return securityKeys?.askForTap(copying: account) ?? ()
            }
            await controller.copy(code.text, accountLabel: account.label)
            return
        }
        isRequestingCode = true
        defer { (isRequestingCode, isWaitingForTouch) = (false, false) }
        let code = await controller.reportingErrors("No Code") { [clock = controller.clock] in
            try await runBlocking {
                try account.takeCode(clock: clock) {
                    Task { @MainActor in self.isWaitingForTouch = self.isRequestingCode }
                }
            }
        }
        guard let code else { return }
        recentCodes.remember(code, of: id, at: controller.clock.now)
        await controller.copy(code.text, accountLabel: account.label)
    }

    package func unlock() async {
        guard let key else { return }
        let accessKey = await controller.attempt("Not Unlocked") { [isPresent] session in
            // A key that has left the reader checks the password at its next tap.
            try isPresent
                ? key.unlock(in: session)
                : session.suppliedPrompter.flatMap { try $0.askHidden("Password of \(key.label)") }.flatMap {
                    $0.isEmpty ? nil : $0
                }.map(key.status.accessKey)
        }
        guard let accessKey = accessKey.flatMap(\.self) else { return }
        securityKeys?.accessKeys[key.status.salt] = accessKey
        if isPresent { await read() } else { securityKeys?.askForTap(copying: nil) }
    }

    package func rename(_ id: RecordID, issuer: String, name: String) async -> Bool {
        guard let account = account(id) else { return false }
        return await change("Not Renamed") { _, _ in _ = try account.renamed(issuer: issuer, name: name) }
    }

    package func erase(_ id: RecordID) async {
        guard let account = account(id),
            await controller.dialogs.ask(
                DialogRequest(
                    .destructiveConfirmation("Erase"), "Erase \(account.label)?",
                    "\(title) has no trash, and never gives a secret back.")) != nil
        else { return }
        await change("Not Erased") { key, session in
            try account.erase()
            try session.revokeGrants(onKey: key.status.salt, name: account.credential.id)
        }
    }

    package func setPassword() async {
        let changed = await change("Not Changed") { key, session in
            session.suppliedPrompter?.tell(
                "If you forget it, the only way out is to erase the key's accounts.")
            try key.setPassword(
                session.suppliedPrompter?.askNew("password for the key") ?? Secret([]), in: session)
        }
        if changed { controller.toasts.show("The password is set") }
    }

    package func clearPassword() async { await change("Not Changed") { try $0.setPassword(nil, in: $1) } }

    package func toggleRememberPassword() async {
        let isPasswordRemembered = isPasswordRemembered
        await change("Not Changed") { key, session in
            let accessKey = isPasswordRemembered ? nil : try key.unlock(in: session)
            try session.unlock().update { $0.rememberAccessKey(accessKey, for: key) }
        }
    }

    package func reset() async {
        let request = DialogRequest(
            .destructiveConfirmation("Reset"), "Reset \(title)?",
            "This erases all its one-time code accounts and their password, for ever.")
        guard await controller.dialogs.ask(request) != nil else { return }
        await change("Not Reset") { try $0.reset(in: $1) }
    }

    /// Reads the key, or says why it cannot be read.
    package func read() async {
        guard !isReading else { return nextReadTime = 0 }
        (isReading, nextReadTime) = (true, nil)
        defer { isReading = false }
        do {
            let (reader, known, records, clock) = (
                reader, key, controller.accountIndex.records, controller.clock
            )
            let (key, accounts) = try await runBlocking { [typed = securityKeys?.accessKeys] in
                let key = try known?.refreshed() ?? SecurityKey(reader)
                return (
                    key,
                    try key.isUnlocked() || key.unlock(remembered: records)
                        || typed?[key.status.salt].map(key.accepts) == true
                        ? try key.accounts(at: clock.now, includingHidden: true) : nil
                )
            }
            controller.tick()
            nextReadTime = nextReadTime ?? controller.clock.now + 30
            (self.key, self.accounts, needsPassword, errorMessage) = (
                key, accounts ?? [], accounts == nil, ""
            )
        } catch KeyError.noApplet {
        } catch {
            guard isPresent else { return }
            (errorMessage, nextReadTime) = (Failure(error).description, controller.clock.now + 3)
        }
    }

    private func account(_ id: RecordID) -> KeyAccount? { accounts.first { $0.id == id } }

    func isVisible(at now: UnixTime) -> Bool {
        isPresent
            ? key != nil || !errorMessage.isEmpty
            : now < nextReadTime ?? 0 && accounts.allSatisfy { !$0.wasReadWithCode }
                || accounts.contains { $0.code(at: now) != nil }
    }

    func refresh(at now: UnixTime) {
        guard isPresent, !isReading, !isRequestingCode,
            now >= nextReadTime ?? .max
                || errorMessage.isEmpty && accounts.contains(where: { $0.hasExpired(at: now) })
        else { return }
        Task { await read() }
    }

    @discardableResult
    private func change(_ title: String, _ work: @escaping @Sendable (SecurityKey, Session) throws -> Void)
        async -> Bool
    {
        guard let key else { return false }
        let isDone = await controller.attempt(title) { try work(key, $0) } != nil
        await read()
        return isDone
    }
}
