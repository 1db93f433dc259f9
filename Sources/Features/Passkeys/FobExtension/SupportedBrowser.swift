/// A make of browser that can run the extension, however it is installed.
struct SupportedBrowser: Equatable, Sendable {
    enum Engine: Sendable {
        case firefox
        case chromium
    }

    let name: String
    let engine: Engine
    /// The names that its command may have.
    let programs: [String]
    /// How the name of its executable, or of the folder with that file, starts.
    let executablePrefix: String
    let flatpakID: String
    /// Where it keeps profiles: under the home folder for Firefox's kind, and under `~/.config` for Chromium's.
    let profileFolder: String

    /// Chromium comes before Chrome, because on some systems its executable is `chromium/chrome`.
    static let all = [
        SupportedBrowser(
            name: "Firefox", engine: .firefox, programs: ["firefox", "firefox-esr"],
            executablePrefix: "firefox", flatpakID: "org.mozilla.firefox", profileFolder: ".mozilla/firefox"),
        fork("LibreWolf", flatpakID: "io.gitlab.librewolf-community"),
        fork("Waterfox", flatpakID: "net.waterfox.waterfox"),
        fork("Floorp", flatpakID: "one.ablaze.floorp"),
        SupportedBrowser(
            name: "Zen", engine: .firefox, programs: ["zen-browser"], executablePrefix: "zen",
            flatpakID: "app.zen_browser.zen", profileFolder: ".zen"),
        SupportedBrowser(
            name: "Chromium", engine: .chromium, programs: ["chromium", "chromium-browser"],
            executablePrefix: "chromium", flatpakID: "org.chromium.Chromium", profileFolder: "chromium"),
        SupportedBrowser(
            name: "Chrome", engine: .chromium, programs: ["google-chrome", "google-chrome-stable"],
            executablePrefix: "chrome", flatpakID: "com.google.Chrome", profileFolder: "google-chrome"),
        SupportedBrowser(
            name: "Brave", engine: .chromium, programs: ["brave-browser", "brave"], executablePrefix: "brave",
            flatpakID: "com.brave.Browser", profileFolder: "BraveSoftware/Brave-Browser"),
        SupportedBrowser(
            name: "Edge", engine: .chromium, programs: ["microsoft-edge", "microsoft-edge-stable"],
            executablePrefix: "msedge", flatpakID: "com.microsoft.Edge", profileFolder: "microsoft-edge"),
        SupportedBrowser(
            name: "Vivaldi", engine: .chromium,
            programs: ["vivaldi", "vivaldi-stable", "vivaldi.vivaldi-stable"], executablePrefix: "vivaldi",
            flatpakID: "com.vivaldi.Vivaldi", profileFolder: "vivaldi"),
    ]

    private static func fork(_ name: String, flatpakID: String) -> SupportedBrowser {
        let program = name.lowercased()
        return SupportedBrowser(
            name: name, engine: .firefox, programs: [program], executablePrefix: program,
            flatpakID: flatpakID, profileFolder: ".\(program)")
    }
}
