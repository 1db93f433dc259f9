import FobLinux
import FobRelay
import FobText
import Glibc

// The system service behind the virtual key: fob-relay [USER]. It is the only part of Fob that runs as root, because
// whoever can open /dev/uhid can make a keyboard. It opens no vault and reads no setting.

/// The user to serve where there is no logind: the one named, or else whoever ran the relay through sudo or doas.
func fixedUser(named name: String?) throws -> uid_t {
    let name = name ?? Environment.current["SUDO_USER"] ?? Environment.current["DOAS_USER"] ?? "root"
    guard let user = getpwnam(name)?.pointee.pw_uid else {
        throw Failure("There is no user named '\(name)'.")
    }
    logWarning("There is no logind, so the virtual key is for \(name) alone.")
    return user
}

func runRelay(forUserNamed name: String?) throws {
    guard geteuid() == 0 else {
        throw Failure(
            "Only root can run the relay. Fob's Debian package starts it for you. Without that, use sudo.")
    }
    do { _ = try UHIDDevice.openDriver() } catch {
        throw Failure(
            "The relay cannot open /dev/uhid: \(error.cause). It needs the kernel's uhid driver.")
    }
    let logind = try LogindSeat.watch()
    if logind != nil, name != nil {
        throw Failure(
            "With logind, the relay serves whoever is at the seat. Leave out the user's name.")
    }
    let owner = logind == nil ? try fixedUser(named: name) : nil
    let systemdListener = RelayListener.fromSystemd()
    let relay = Relay(
        listener: try systemdListener ?? .listening(at: VirtualKeyDevice.socket(in: .current)),
        seat: logind ?? FixedSeat(user: owner ?? 0),
        makeDevice: {
            let device = try UHIDDevice(on: UHIDDevice.openDriver())
            if let owner { try device.giveNode(to: owner) }
            return device
        },
        warn: logWarning)
    // systemd starts the relay again for the next client.
    relay.run(idleSeconds: systemdListener == nil ? nil : 10)
}

do {
    try ThisProcess.harden()
    try runRelay(forUserNamed: CommandLine.arguments.dropFirst().first)
} catch {
    ThisProcess.exit(logging: error)
}
