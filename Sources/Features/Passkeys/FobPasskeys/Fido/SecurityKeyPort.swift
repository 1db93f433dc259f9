internal import CFobFido
import FobHardware
import FobLinux

/// Where a security key is.
enum SecurityKeyPort: Hashable {
    /// With its device file's status, which tells a key that was plugged in again from one that stayed.
    case usb(String, inode: Int?)
    case nfc(CardReader)

    var isNFC: Bool { if case .nfc = self { true } else { false } }

    static func all() -> [SecurityKeyPort] {
        fido_init(0)
        var (list, count) = (fido_dev_info_new(32), 0)
        defer { fido_dev_info_free(&list, 32) }
        fido_dev_info_manifest(list, 32, &count)
        let paths = (0..<count).map { String(cString: fido_dev_info_path(fido_dev_info_ptr(list, $0))) }
        return paths.map { .usb($0, inode: Path($0).status?.inode) }
            + ((try? CardReader.all()) ?? []).filter { $0.transport == .nfc }.map(SecurityKeyPort.nfc)
    }
}
