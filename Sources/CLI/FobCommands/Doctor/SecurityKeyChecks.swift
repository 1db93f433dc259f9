import FobHardware
import FobKeyAccounts
import FobLinux
import FobMaintenance
import FobText
import Glibc

/// What `fob doctor` says of security keys: their codes go through pcscd, and their passkeys through hidraw.
func securityKeyDiagnostics() -> [Diagnostic] {
    let devices = fidoDevices()
    return [codesOnKeys(isAnyKeyPluggedIn: !devices.isEmpty), passkeysOnKeys(devices)]
}

private func codesOnKeys(isAnyKeyPluggedIn: Bool) -> Diagnostic {
    let check = "key codes"
    if let error = ConnectedKeys.serviceError {
        let isOfNoConcern = error == .noService && !isAnyKeyPluggedIn
        return isOfNoConcern
            ? Diagnostic(check, .ok, "pcscd is not running. Only codes on a security key need it.")
            : Diagnostic(check, .warning, Message(error.description))
    }
    guard ConnectedKeys.isAnyCardPresent else {
        return isAnyKeyPluggedIn
            ? Diagnostic(
                check, .warning,
                "pcscd does not see the security key. If it holds codes, install libccid, or run 'gpgconf --kill scdaemon'."
            )
            : Diagnostic(check, .ok, "pcscd answers, and no key is there.")
    }
    var problems: [Message] = []
    do {
        let keys = try KeySelector().findKeys { problems.append($0) }
        return problems.first.map { Diagnostic(check, .warning, $0) }
            ?? Diagnostic(check, .ok, "Found \(keys.map(\.label).formattedAsList("and")).")
    } catch {
        return Diagnostic(check, .warning, Failure(error).message)
    }
}

private func passkeysOnKeys(_ devices: [Path]) -> Diagnostic {
    let check = "key passkeys"
    guard let refused = devices.first(where: { access($0.description, R_OK | W_OK) != 0 }) else {
        return Diagnostic(
            check, .ok,
            devices.isEmpty
                ? "No FIDO key is plugged in." : "\(devices.count.counted("FIDO key")) can be opened.")
    }
    return Diagnostic(
        check, .warning,
        "You may not open the FIDO key at \(refused). Only the user at the computer's own screen may; for SSH, an administrator must add a udev rule."
    )
}

/// libfido2 leaves out the very keys that this user may not open, so they are found by their HID usage page.
private func fidoDevices() -> [Path] {
    let fidoUsagePage: [UInt8] = [0x06, 0xD0, 0xF1]
    return ((try? Path("/sys/class/hidraw").children()) ?? [])
        .filter { (try? ($0 / "device/report_descriptor").open().read(count: 3)) == fidoUsagePage }
        .map { Path("/dev") / $0.name }
}
