import FobAccounts
import FobClipboard
import FobCodeList
import FobDBus
import FobLauncher
import FobLinux
import FobLucky
import FobOTP
import FobSession
import FobText
import FobVault

/// The two desktops' interfaces to one ``DesktopSearch``. An answer of `nil` means that there is no such method.
final class SearchService {
    private let home: Path
    /// GNOME removes a notification when the connection that sent it closes.
    private lazy var notifications = try? NotificationService()

    init(home: Path) { self.home = home }

    /// See `org.gnome.ShellSearchProvider2.xml` in GNOME Shell.
    func answerGNOME(_ method: String, _ arguments: [DBusValue]) -> [DBusValue]? {
        switch method {
        case "GetInitialResultSet", "GetSubsearchResultSet":
            // The earlier results are no help, because another letter can make a misspelling match.
            let terms = arguments.last?.strings ?? []
            return [
                .strings(DesktopSearch(makeSession()).results(for: terms.joined(separator: " ")).map(\.id))
            ]
        case "GetResultMetas":
            let metas = DesktopSearch(makeSession()).results(withIDs: arguments.first?.strings ?? []).map {
                DBusValue.dictionary([
                    "id": .string($0.id), "name": .string($0.title), "description": .string($0.detail),
                ])
            }
            return [.array(of: "a{sv}", metas)]
        case "ActivateResult": copyCode(of: arguments.first?.string ?? "")
        case "LaunchSearch":
            try? Subprocess(.command, arguments: ["pick", "--"] + (arguments.first?.strings ?? [])).detach(
                input: "")
        default: return nil
        }
        return []
    }

    /// See `org.kde.krunner1.xml` in KRunner.
    func answerKRunner(_ method: String, _ arguments: [DBusValue]) -> [DBusValue]? {
        switch method {
        case "Match":
            let results = DesktopSearch(makeSession()).results(for: arguments.first?.string ?? "")
            // This keeps an account below an app of the same name, which KRunner starts on Enter.
            let moderateRelevance: Int32 = 50
            let matches = results.enumerated().map { place, result in
                DBusValue.structure([
                    .string(result.id), .string(result.title), .string(Release.applicationID),
                    .int32(moderateRelevance), .double(1 - Double(place) / 10),
                    .dictionary(["subtext": .string(result.detail)]),
                ])
            }
            return [.array(of: "(sssida{sv})", matches)]
        case "Actions": return [.array(of: "(sss)", [])]
        case "Run": copyCode(of: arguments.first?.string ?? "")
        case "Teardown": break
        default: return nil
        }
        return []
    }

    /// The session has no prompter and no passphrase file, so it cannot unlock a vault that is locked.
    private func makeSession() -> Session {
        let environment = Environment.current.with(["FOB_PASSPHRASE_FILE": ""])
        return Session(home: home, environment: environment, prompter: nil, isAttended: false) { _ in }
    }

    private func copyCode(of id: String) {
        let session = makeSession()
        defer { session.finish() }
        do {
            let (account, vault) = try DesktopSearch(session).choose(id)
            let records = try vault.accountRecords()
            let clipboard = try Clipboard(home: home, environment: .current, terminal: nil)
            let code = try session.failingIfLocked {
                try Code.waitUntilUsable(period: account.generator.period, by: session.store.clock)
                return try vault.takeCode(of: account, at: session.store.clock.now)
            }
            let outcome = try clipboard.copy(code.text, timeout: records.settings.clipboardTimeout)
            notify("Code for \(account.label.escapingControlCharacters)", outcome.message)
            _ = vault.collectIfLucky(code, of: account, preferences: records.luckyPreferences)
        } catch {
            notify("Could Not Copy the Code", Failure(error).description)
        }
    }

    private func notify(_ title: String, _ body: String) {
        _ = try? notifications?.post(title, body, isTransient: true)
    }
}
