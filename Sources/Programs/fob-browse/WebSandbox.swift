import FobLinux
import FobText

/// WebKit runs each page under bubblewrap, and aborts the whole program if that cannot start.
enum WebSandbox {
    /// Starts a sandbox as WebKit will. No other program can test this, because AppArmor's rules depend on the program.
    static func check() throws {
        // WebKit runs without its sandbox if it is told to, and in a container that forbids one.
        let isDisabled = (Environment.current["WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS"] ?? "0") != "0"
        let isInContainer = !Path("/run/.containerenv").isAbsent
        guard !isDisabled, !isInContainer else { return }
        guard ["bwrap", "xdg-dbus-proxy"].allSatisfy(Environment.current.has) else {
            throw Failure("The browser's sandbox is missing. Install bubblewrap and xdg-dbus-proxy.")
        }
        let trial = Subprocess(
            "bwrap", "--unshare-pid", "--unshare-net", "--ro-bind", "/", "/", "--proc", "/proc", "true")
        guard (try? trial.run(timeout: 30)) == nil else { return }
        throw Failure("The browser's sandbox cannot start. \(advice)")
    }

    private static var advice: String {
        let restriction = try? Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns").open().read(
            count: 1)
        guard restriction == [UInt8(ascii: "1")] else {
            return
                "It needs user namespaces, which this system or container forbids. Ask an administrator to allow them, or use Fob's extension in another browser."
        }
        let profile =
            Path(ThisProcess.executable).resolved.parent.parent.parent / "share/fob/apparmor/fob-browse"
        return
            "AppArmor forbids it until Fob's profile is loaded. Run: sudo cp '\(profile)' /etc/apparmor.d/ && sudo apparmor_parser -r /etc/apparmor.d/fob-browse"
    }
}
