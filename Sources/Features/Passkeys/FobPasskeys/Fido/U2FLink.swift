internal import CFobFido
import FobLinux
import Glibc

/// Carries libfido2's reports to a USB key that has only U2F, so that a wait for its touch can be ended.
///
/// U2F has no message for cancelling: libfido2 asks the key again and again, and stops only if a report fails.
final class U2FLink: Sendable {
    /// Once this is cancelled, no further report is sent.
    let cancellation = Cancellation()
    private let file: FileDescriptor

    /// `nil` if the key cannot be opened, or is in another program's hands.
    init?(path: String) {
        guard let file = try? FileDescriptor(path: path, flags: O_RDWR), file.lockIfFree() else { return nil }
        self.file = file
    }

    func open(_ device: OpaquePointer?) -> Bool {
        var io = fido_dev_io_t(
            open: { FidoDevice.handle(fromPath: $0) },
            close: { _ in },
            read: { handle, start, count, milliseconds in
                guard let file = U2FLink.at(handle)?.file,
                    ![file].wait(seconds: milliseconds < 0 ? nil : Double(milliseconds) / 1000).isEmpty
                else { return -1 }
                return Int32(Glibc.read(file.number, start, count))
            },
            write: { handle, start, count in
                guard let link = U2FLink.at(handle), !link.cancellation.isCancelled else { return -1 }
                return Int32(Glibc.write(link.file.number, start, count))
            })
        return fido_dev_set_io_functions(device, &io) == FIDO_OK
            && fido_dev_open(device, FidoDevice.path(forHandle: self)) == FIDO_OK
    }

    private static func at(_ handle: UnsafeMutableRawPointer?) -> U2FLink? {
        handle.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
    }
}
