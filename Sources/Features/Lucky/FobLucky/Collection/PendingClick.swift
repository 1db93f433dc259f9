import FobLinux
import FobSession
import FobVault

/// A click on a notification, saved until the vault is unlocked and the code can be collected.
///
/// It is saved in an unencrypted file, so it holds neither the code nor its kind.
struct PendingClick: Equatable {
    let accountID: RecordID
    let time: UnixTime
}

extension PendingClick {
    /// Reads `ACCOUNT@TIME`.
    fileprivate init?(_ text: Substring) {
        let parts = text.split(separator: "@")
        guard parts.count == 2, let accountID = RecordID(String(parts[0])), let time = UnixTime(parts[1])
        else {
            return nil
        }
        self.init(accountID: accountID, time: time)
    }
}

extension DeviceState {
    private static let pendingClickLimit = 1000

    var pendingClicks: [PendingClick] {
        get { (self[text: "clicks"] ?? "").split(separator: " ").compactMap { PendingClick($0) } }
        set {
            let texts = newValue.suffix(Self.pendingClickLimit).map { "\($0.accountID)@\($0.time)" }
            self[text: "clicks"] = texts.isEmpty ? nil : texts.joined(separator: " ")
        }
    }
}

extension LuckyNotification {
    /// Saves a click on this notification, for `Vault.collectClicks()` to collect.
    package func recordClick(in folder: Path) throws {
        try DeviceState.update(in: folder) {
            $0.pendingClicks.append(PendingClick(accountID: accountID, time: time))
        }
    }
}
