import FobHardware

extension KeyHardwareRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        case .startService: "Start it on the Security Keys page."
        case .addPolkitRule: "Log in at the computer itself, or ask its administrator to allow smart cards."
        case .releaseFromGnuPG: "That is often GnuPG. Unplug the key, and plug it in again."
        case .checkApplets: "Check its applications in the manufacturer's app."
        default: advice
        }
    }
}
