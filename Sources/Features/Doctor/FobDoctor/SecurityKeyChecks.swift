import FobHardware
import FobKeyAccounts
import FobLinux
import FobMaintenance
import FobText

/// The checks of security keys. Fob reaches their codes through pcscd, and their passkeys through hidraw.
func securityKeyDiagnostics() -> [Diagnostic] {
    let devices = HIDDevice.fidoKeys().filter { !$0.isVirtualKey }
    return [checkCodesOnKeys(isAnyKeyPluggedIn: !devices.isEmpty), checkPasskeysOnKeys(devices)]
}

private func checkCodesOnKeys(isAnyKeyPluggedIn: Bool) -> Diagnostic {
    let check = "key codes"
    if let error = ConnectedKeys.serviceError {
        let isUnneeded = error == .noService && !isAnyKeyPluggedIn
        return isUnneeded
            ? Diagnostic(check, .ok, "pcscd is not running. Only codes on a security key need it.")
            : Diagnostic(check, .warning, Message(error.description))
    }
    guard ConnectedKeys.isAnyCardPresent else {
        return isAnyKeyPluggedIn
            ? Diagnostic(
                check, .warning,
                "pcscd does not see the security key.", remedy: DoctorRemedy.installDriverOrStopGnuPG
            )
            : Diagnostic(check, .ok, "pcscd is running, and no security key is connected.")
    }
    var warnings: [Message] = []
    do {
        let keys = try KeySelector().findKeys { warnings.append($0) }
        return warnings.first.map { Diagnostic(check, .warning, $0) }
            ?? Diagnostic(check, .ok, "Found \(keys.map(\.label).formattedAsList(.and)).")
    } catch {
        return Diagnostic(check, .warning, Failure(error).message)
    }
}

private func checkPasskeysOnKeys(_ devices: [HIDDevice]) -> Diagnostic {
    let check = "key passkeys"
    guard let inaccessible = devices.first(where: { !$0.canBeOpened }) else {
        return Diagnostic(
            check, .ok,
            devices.isEmpty
                ? "No FIDO key is plugged in."
                : plural(
                    devices.count, one: "1 FIDO key can be opened.",
                    other: "\(devices.count) FIDO keys can be opened."))
    }
    return Diagnostic(
        check, .warning,
        "You do not have permission to open the FIDO key at \(inaccessible.node). Only the user at the computer's own screen does. For SSH, an administrator must add a udev rule."
    )
}
