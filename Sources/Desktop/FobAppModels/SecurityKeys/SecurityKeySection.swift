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

/// One security key: its accounts, and the actions on it.
@MainActor @Observable package final class SecurityKeySection: Equatable {
    package struct Row: Equatable {
        package let id: RecordID
        package let issuer: String
        package let name: String
        package var code: String?
        package var digits: Int
        package var fractionRemaining: Double?
        /// The reason that no code is shown.
        package var hint: String
    }

    package let reader: CardReader
    package private(set) var key: SecurityKey?
    package private(set) var accounts: [KeyAccount] = [] { didSet { securityKeys?.accountsDidChange() } }
    package private(set) var needsPassword = false
    package private(set) var errorMessage = ""
    package private(set) var isWaitingForTouch = false
    package internal(set) var isPresent = true
    /// Whether an NFC scan read this key. If so, its codes stay visible after the key is removed.
    var wasScanned = false
    private var recentCodes = RecentHOTPCodes()
    @ObservationIgnored private var isReading = false
    @ObservationIgnored private var isRequestingCode = false
    /// When to read the key again, since other programs can change a key.
    @ObservationIgnored private var nextReadTime: UnixTime?
    private let controller: VaultController
    private weak let securityKeys: SecurityKeysModel?

    init(_ reader: CardReader, controller: VaultController, on securityKeys: SecurityKeysModel) {
        self.reader = reader
        self.controller = controller
        self.securityKeys = securityKeys
    }

    package nonisolated static func == (left: SecurityKeySection, right: SecurityKeySection) -> Bool {
        left === right
    }

    package var title: String { key?.label ?? reader.name }

    package var subtitle: String {
        var parts: [String] = []
        if let key { parts.append("Firmware \(key.firmware)") }
        if isPresent {
            parts.append(reader.transport == .nfc ? "NFC" : "USB")
        } else {
            parts.append("Scanned")
        }
        if !needsPassword, let count = key?.freeSlots(accounts.count) {
            parts.append(plural(count, one: "1 free slot", other: "\(count) free slots"))
        }
        return parts.joined(separator: " · ")
    }

    package var isUsable: Bool { isPresent && key != nil && !needsPassword }

    package var hasPassword: Bool { key?.status.hasPassword ?? false }

    package var canRememberPassword: Bool { hasPassword && isUsable && controller.phase == .open }

    package var isPasswordRemembered: Bool { key.map(controller.records.remembersPassword) ?? false }

    package func accounts(matching text: String) -> [KeyAccount] {
        Ranking(Query(text)).matches(among: accounts.filter { !$0.credential.isHidden }, subject: \.subject)
    }

    package func row(of id: RecordID) -> Row? {
        guard let account = account(id) else { return nil }
        let now = controller.now
        let credential = account.credential
        let code = account.code(at: now)?.text ?? recentCodes.visibleCode(of: id, at: now)
        let hints: [OATHReading.State: String] = [
            .needsTouch: "Touch required", .counterBased: "Click for a new code", .damaged: "Damaged",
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
                securityKeys?.askForTap(copying: account)
                return
            }
            await controller.copy(code.text, accountLabel: account.label)
            await controller.recordUse(of: id)
            return
        }
        isRequestingCode = true
        defer {
            isRequestingCode = false
            isWaitingForTouch = false
        }
        let code = await controller.reportingErrors("Could Not Get Code") { [clock = controller.clock] in
            try await runBlocking {
                try account.takeCode(clock: clock) {
                    Task { @MainActor in self.isWaitingForTouch = self.isRequestingCode }
                }
            }
        }
        guard let code else { return }
        recentCodes.remember(code, of: id, at: controller.clock.now)
        await controller.copy(code.text, accountLabel: account.label)
        await controller.recordUse(of: id)
    }

    package func unlock() async {
        guard let key else { return }
        let accessKey = await controller.attempt("Could Not Unlock Security Key") {
            [isPresent] session -> Secret? in
            if isPresent { return try key.unlock(in: session) }
            // A key that has left the reader checks the password at its next tap.
            guard let password = try session.suppliedPrompter?.askHidden("Password of \(key.label)"),
                !password.isEmpty
            else { return nil }
            return try key.status.accessKey(for: password)
        }
        guard let accessKey = accessKey.flatMap(\.self) else { return }
        securityKeys?.accessKeys[key.status.salt] = accessKey
        if isPresent { await read() } else { securityKeys?.askForTap(copying: nil) }
    }

    package func rename(_ id: RecordID, issuer: String, name: String) async -> Bool {
        guard let account = account(id) else { return false }
        return await change("Could Not Rename Account") { _, session in
            let renamed = try account.renamed(issuer: issuer, name: name)
            try account.handDetails(to: renamed, in: session.vaultIfUnlocked())
        }
    }

    package func erase(_ id: RecordID) async {
        guard let account = account(id) else { return }
        let request = DialogRequest(
            .destructiveConfirmation("Erase"), "Erase \(account.label)?",
            "This cannot be undone, because \(title) has no trash and its secrets cannot be exported.")
        guard await controller.dialogs.confirm(request) else { return }
        await change("Could Not Erase Account") { key, session in
            try account.erase()
            try session.revokeGrants(onKey: key.status.salt, name: account.credential.id)
        }
    }

    package func setPassword() async {
        let changed = await change("Could Not Set Password") { key, session in
            session.suppliedPrompter?.tell(
                "If you forget this password, you will have to reset the key, which erases its accounts.")
            try key.setPassword(
                session.suppliedPrompter?.askNew(.securityKeyPassword) ?? Secret([]), in: session)
        }
        if changed { controller.toasts.show("Password set") }
    }

    package func clearPassword() async {
        await change("Could Not Remove Password") { try $0.setPassword(nil, in: $1) }
    }

    package func toggleRememberPassword() async {
        let isPasswordRemembered = isPasswordRemembered
        await change("Could Not Save Setting") { key, session in
            let accessKey = isPasswordRemembered ? nil : try key.unlock(in: session)
            try session.unlock().update { $0.rememberAccessKey(accessKey, for: key) }
        }
    }

    package func reset() async {
        let request = DialogRequest(
            .destructiveConfirmation("Reset"), "Reset \(title)?",
            "This permanently erases all of its one-time code accounts, and their password.")
        guard await controller.dialogs.confirm(request) else { return }
        await change("Could Not Reset Security Key") { try $0.reset(in: $1) }
    }

    /// Reads the key's accounts, or sets ``errorMessage``.
    package func read() async {
        guard !isReading else {
            // The running read may miss the latest change, so another follows it.
            nextReadTime = 0
            return
        }
        isReading = true
        nextReadTime = nil
        defer { isReading = false }
        let knownKey = key
        let records = controller.accountIndex.records
        let typedAccessKeys = securityKeys?.accessKeys ?? [:]
        do {
            let (key, accounts) = try await runBlocking { [reader, clock = controller.clock] in
                let key = try knownKey?.refreshed() ?? SecurityKey(reader)
                let isUnlocked =
                    try key.isUnlocked() || key.unlock(remembered: records)
                    || (typedAccessKeys[key.status.salt].map(key.accepts) ?? false)
                return (key, isUnlocked ? try key.accounts(at: clock.now, includingHidden: true) : nil)
            }
            controller.tick()
            nextReadTime = nextReadTime ?? controller.clock.now + 30
            self.key = key
            self.accounts = accounts ?? []
            needsPassword = accounts == nil
            errorMessage = ""
        } catch KeyError.noApplet {
            // This is some other smart card, so the section stays hidden.
        } catch {
            guard isPresent else { return }
            errorMessage = error.appText
            nextReadTime = controller.clock.now + 3
        }
    }

    private func account(_ id: RecordID) -> KeyAccount? { accounts.first { $0.id == id } }

    func isVisible(at now: UnixTime) -> Bool {
        if isPresent { return key != nil || !errorMessage.isEmpty }
        // A scanned key stays until its codes expire, or for a short while if it gave none.
        let hasValidCode = accounts.contains { $0.code(at: now) != nil }
        let gaveNoCodes = accounts.allSatisfy { !$0.wasReadWithCode }
        let wasReadRecently = now < (nextReadTime ?? 0)
        return hasValidCode || (gaveNoCodes && wasReadRecently)
    }

    func refresh(at now: UnixTime) {
        guard isPresent, !isReading, !isRequestingCode else { return }
        let isReadDue = now >= (nextReadTime ?? .max)
        let hasExpiredCode = errorMessage.isEmpty && accounts.contains { $0.hasExpired(at: now) }
        if isReadDue || hasExpiredCode { Task { await read() } }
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
