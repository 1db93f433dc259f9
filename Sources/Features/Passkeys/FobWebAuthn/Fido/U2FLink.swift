internal import CFobFido
import FobLinux
import Glibc

/// Carries libfido2's reports to a USB key that has only U2F, so that a wait for its touch can be ended.
///
/// U2F has no message for canceling: libfido2 asks the key again and again, and stops only if a report fails.
final class U2FLink: Sendable {
    /// Once this is canceled, no further report is sent.
    let cancellation = Cancellation()
    private let file: FileDescriptor

    /// Fails if the key cannot be opened, or if another program is using it.
    init?(path: String) {
        guard let file = try? FileDescriptor(path: path, flags: O_RDWR), file.lockIfFree() else { return nil }
        self.file = file
    }

    func open(_ device: OpaquePointer?) -> Bool {
        var io = fido_dev_io_t(
            open: { FidoDevice.handle(fromPath: $0) },
            close: { _ in },
            read: { handle, start, count, milliseconds in
                guard let file = U2FLink.link(at: handle)?.file else { return -1 }
                let readable = [file].wait(seconds: milliseconds < 0 ? nil : Double(milliseconds) / 1000)
                guard !readable.isEmpty else { return -1 }
                return Int32(Glibc.read(file.number, start, count))
            },
            write: { handle, start, count in
                guard let link = U2FLink.link(at: handle), !link.cancellation.isCancelled else { return -1 }
                return Int32(Glibc.write(link.file.number, start, count))
            })
        return fido_dev_set_io_functions(device, &io) == FIDO_OK
            && fido_dev_open(device, FidoDevice.path(forHandle: self)) == FIDO_OK
    }

    private static func link(at handle: UnsafeMutableRawPointer?) -> U2FLink? {
        handle.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
    }
}
