import FobLinux

/// The default fingerprint reader, through fprintd. Calls block, so this needs a thread of its own.
package final class FingerprintReader {
    package enum Problem: Error {
        case noService, noReader, noFinger, busy, notAllowed, failed
    }

    private let bus: DBusConnection
    private let device: DBusConnection.Interface
    private var outcome: Result<Bool, Problem>?

    private static let service = "net.reactivated.Fprint"
    /// The first call starts fprintd, which then looks for readers.
    private static let timeout: UInt64 = 8
    /// To fprintd, an empty user name means the caller.
    private static let thisUser = DBusValue.string("")

    /// Throws unless there is a reader on which this user has enrolled a finger.
    package init() throws(Problem) {
        guard let bus = DBusConnection.system() else { throw .noService }
        let manager = DBusConnection.Interface(
            service: Self.service, path: "/net/reactivated/Fprint/Manager", name: "\(Self.service).Manager")
        let reply = try Self.call(manager.method("GetDefaultDevice"), on: bus)
        guard let path = reply.readString("o"), let owner = reply.sender else { throw .failed }
        self.bus = bus
        device = DBusConnection.Interface(service: owner, path: path, name: "\(Self.service).Device")
        try Self.call(device.method("ListEnrolledFingers", Self.thisUser), on: bus)
    }

    /// Takes the reader, and has it wait for any of the user's fingers.
    package func start() throws(Problem) {
        bus.watch("VerifyStatus", of: device.name, from: device.service) { [weak self] in self?.receive($0) }
        bus.watch("NameOwnerChanged", of: "org.freedesktop.DBus", from: "org.freedesktop.DBus") {
            [weak self] in
            guard let self, $0.readString() == device.service else { return }
            outcome = outcome ?? .failure(.failed)
        }
        try Self.call(device.method("Claim", Self.thisUser), on: bus)
        try Self.call(device.method("VerifyStart", .string("any")), on: bus)
    }

    /// Whether the finger matched, or `nil` if one of `interruptions` became readable before there was a result.
    package func waitForFinger(unless interruptions: [FileDescriptor]) throws(Problem) -> Bool? {
        while true {
            let isInterrupted = !interruptions.wait(seconds: 0).isEmpty
            bus.process()
            if let outcome { return try outcome.get() }
            guard !isInterrupted else { return nil }
            guard let events = bus.events else { throw .failed }
            _ = (interruptions + [events]).wait(seconds: nil)
        }
    }

    /// Frees the reader for other programs. fprintd reports the end of the wait as a miss, which nothing reads.
    package func release() {
        bus.call(device.method("VerifyStop"), timeout: Self.timeout)
        bus.call(device.method("Release"), timeout: Self.timeout)
    }

    private func receive(_ signal: DBusMessage) {
        // Any program on the bus can address a signal to this one.
        let isFromReader = signal.sender == device.service && signal.path == device.path
        guard isFromReader, outcome == nil, let status = signal.readString(), let isDone = signal.readBool()
        else { return }
        switch status {
        case "verify-match": outcome = .success(true)
        case "verify-no-match": outcome = .success(false)
        // After a scan that was too poor to compare, the reader goes on waiting.
        default: if isDone { outcome = .failure(.failed) }
        }
    }

    @discardableResult
    private static func call(_ call: DBusConnection.Call, on bus: DBusConnection) throws(Problem)
        -> DBusMessage
    {
        do {
            return try bus.reply(to: call, timeout: timeout)
        } catch {
            switch error.name {
            case "\(service).Error.NoSuchDevice": throw .noReader
            case "\(service).Error.NoEnrolledPrints": throw .noFinger
            case "\(service).Error.AlreadyInUse": throw .busy
            case "\(service).Error.PermissionDenied", "org.freedesktop.DBus.Error.AccessDenied":
                throw .notAllowed
            default: throw error.name.hasPrefix(service) ? .failed : .noService
            }
        }
    }
}
