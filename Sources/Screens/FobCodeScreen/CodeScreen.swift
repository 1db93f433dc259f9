import FobLucky
import FobSession
import FobSupport
import FobVault

/// The live codes for a terminal, which may wait for the vault.
package final class CodeScreen {
    package struct Notice: Equatable {
        package let text: String
        package let isTrouble: Bool
    }

    /// Puts a code on the clipboard for so many seconds, and says what will become of it.
    package typealias Copier = (_ code: String, _ timeout: UInt64) throws -> String

    package var list = CodeList()

    private let vault: Vault
    private let copy: Copier
    private var clock: Clock { vault.store.clock }
    private var loadedStatus: FileStatus?
    private var lastNotice: (notice: Notice, until: UnixTime)?

    package init(vault: Vault, copy: @escaping Copier) throws {
        self.vault = vault
        self.copy = copy
        try load()
        list.hidesCodes = list.catalogue.settings.hidesCodes
    }

    package var notice: Notice? { lastNotice.flatMap { clock.now < $0.until ? $0.notice : nil } }

    package var secondsToNextTick: Double { 1 - clock.preciseNow.truncatingRemainder(dividingBy: 1) }

    /// Picks up changes that were made elsewhere.
    package func refresh() throws {
        if vault.store.path.status != loadedStatus { try load() }
    }

    package func rows(_ range: Range<Int>) -> [CodeList.Row] {
        let now = clock.now
        return range.compactMap { list.row(at: $0, now: now) }
    }

    /// Copies the selected code. For HOTP that spends one.
    package func copySelection() {
        guard let account = list.selected else { return }
        do {
            let code = try vault.takeCode(of: account, at: clock.now)
            list.noteTaken(code, of: account, at: clock.now)
            let fate = try copy(code.text, list.catalogue.settings.clipboardTimeout)
            let isCaught = vault.catchIfLucky(code, of: account, choices: list.catalogue.choices) != nil
            announce(
                "\(account.label): \(fate)\(isCaught && !list.hidesCodes ? " Collected!" : "")",
                isTrouble: false)
        } catch {
            announce(Failure(error).description, isTrouble: true)
        }
    }

    private func announce(_ text: String, isTrouble: Bool) {
        lastNotice = (Notice(text: text, isTrouble: isTrouble), clock.now + (isTrouble ? 10 : 4))
    }

    private func load() throws {
        loadedStatus = vault.store.path.status
        try list.load(Catalogue(vault.accountRecords()))
        if let text = list.catalogue.unreadableNotice { announce(text, isTrouble: true) }
    }
}
