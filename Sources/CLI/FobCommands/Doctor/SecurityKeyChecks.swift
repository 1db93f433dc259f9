import FobHardware
import FobKeyAccounts
import FobLinux
import FobMaintenance
import FobText
import Glibc

/// What `fob doctor` says of security keys: their codes go through pcscd, and their passkeys through hidraw.
func securityKeyFindings() -> [Finding] {
    let devices = fidoDevices()
    return [codesOnKeys(isAnyKeyPluggedIn: !devices.isEmpty), passkeysOnKeys(devices)]
}

private func codesOnKeys(isAnyKeyPluggedIn: Bool) -> Finding {
    let check = "key codes"
    if let error = KeySurvey.serviceError {
        let isOfNoConcern = error == .noService && !isAnyKeyPluggedIn
        return isOfNoConcern
            ? Finding(check, .ok, "pcscd is not running. Only codes on a security key need it.")
            : Finding(check, .warning, error.description)
    }
    guard KeySurvey.isAnyCardThere else {
        return isAnyKeyPluggedIn
            ? Finding(
                check, .warning,
                "pcscd does not see the security key. If it holds codes, install libccid, or run 'gpgconf --kill scdaemon'."
            )
            : Finding(check, .ok, "pcscd answers, and no key is there.")
    }
    var problems: [String] = []
    do {
        let keys = try KeyChoice().find { problems.append($0) }
        return problems.first.map { Finding(check, .warning, $0) }
            ?? Finding(check, .ok, "Found \(keys.map(\.label).listed("and")).")
    } catch {
        return Finding(check, .warning, Failure(error).description)
    }
}

private func passkeysOnKeys(_ devices: [Path]) -> Finding {
    let check = "key passkeys"
    guard let refused = devices.first(where: { access($0.description, R_OK | W_OK) != 0 }) else {
        return Finding(
            check, .ok,
            devices.isEmpty
                ? "No FIDO key is plugged in." : "\(devices.count.counted("FIDO key")) can be opened.")
    }
    return Finding(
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
