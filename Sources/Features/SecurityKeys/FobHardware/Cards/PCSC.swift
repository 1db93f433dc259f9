internal import CFobPCSC
import FobOTP
import Glibc

/// A connection to pcscd, for one thread. Every call to pcsc-lite and to Linux in this library is in this file.
final class PCSCContext {
    struct ReaderState: Equatable {
        let name: String
        /// PC/SC's state flags. The upper 16 bits count insertions and removals.
        var state: UInt = 0
        var answerToReset: [UInt8] = []

        var hasCard: Bool { state & UInt(SCARD_STATE_PRESENT) != 0 && state & UInt(SCARD_STATE_MUTE) == 0 }
    }

    private var context = SCARDCONTEXT()

    init() throws(KeyError) {
        try check(SCardEstablishContext(DWORD(SCARD_SCOPE_SYSTEM), nil, nil, &context))
    }

    deinit { if context != 0 { SCardReleaseContext(context) } }

    /// Ends a wait from any thread. Calling it after the context is released does nothing.
    var cancelWait: @Sendable () -> Void { { [context] in SCardCancel(context) } }

    func readerStates() throws(KeyError) -> [ReaderState] {
        var names = [CChar](repeating: 0, count: 4096)
        var size = DWORD(names.count)
        let status = SCardListReaders(context, nil, &names, &size)
        guard status != SCARD_E_NO_READERS_AVAILABLE else { return [] }
        try check(status)
        let readers = names.prefix(Int(size)).split(separator: 0).map {
            ReaderState(name: String(decoding: $0.map(UInt8.init(bitPattern:)), as: UTF8.self))
        }
        return try states(of: readers, waiting: 0)
    }

    /// Returns when one of `readers` differs, a reader is added or removed, or the time is up.
    func waitForChange(from readers: [ReaderState], milliseconds: UInt) throws(KeyError) {
        _ = try states(of: readers + [ReaderState(name: #"\\?PnP?\Notification"#)], waiting: milliseconds)
    }

    private func states(of readers: [ReaderState], waiting milliseconds: UInt) throws(KeyError)
        -> [ReaderState]
    {
        var states = readers.map { reader in
            var state = SCARD_READERSTATE()
            state.szReader = UnsafePointer(strdup(reader.name))
            state.dwCurrentState = reader.state
            return state
        }
        defer { for state in states { free(UnsafeMutablePointer(mutating: state.szReader)) } }
        let status = SCardGetStatusChange(context, milliseconds, &states, DWORD(states.count))
        if ![SCARD_E_TIMEOUT, SCARD_E_CANCELLED, SCARD_E_UNKNOWN_READER].contains(status) {
            try check(status)
        }
        return zip(readers, states).map { reader, state in
            ReaderState(
                name: reader.name, state: state.dwEventState & ~UInt(SCARD_STATE_CHANGED),
                answerToReset: withUnsafeBytes(of: state.rgbAtr) {
                    Array($0.prefix(Int(clamping: state.cbAtr)))
                })
        }
    }

    /// The connection is shared, so that other programs wait instead of failing. Its transaction keeps their commands out.
    func connect(to reader: String) throws(KeyError) -> any CardConnection {
        var handle = SCARDHANDLE()
        var activeProtocol = DWORD()
        var status = SCARD_S_SUCCESS
        for _ in 0..<5 {
            status = SCardConnect(
                context, reader, DWORD(SCARD_SHARE_SHARED), DWORD(SCARD_PROTOCOL_T0 | SCARD_PROTOCOL_T1),
                &handle, &activeProtocol)
            if status == SCARD_S_SUCCESS {
                status = SCardBeginTransaction(handle)
                if status == SCARD_S_SUCCESS {
                    return PCSCTransaction(context: self, handle: handle, activeProtocol: activeProtocol)
                }
                SCardDisconnect(handle, DWORD(SCARD_LEAVE_CARD))
            }
            guard [SCARD_E_SHARING_VIOLATION, SCARD_W_RESET_CARD].contains(status) else { break }
            usleep(50_000)
        }
        throw KeyError(status)
    }
}

private struct PCSCTransaction: CardConnection {
    /// The handle is valid only while its context lives.
    let context: PCSCContext
    let handle: SCARDHANDLE
    let activeProtocol: DWORD

    func transmit(_ command: Secret) throws(KeyError) -> [UInt8] {
        var request = SCARD_IO_REQUEST(
            dwProtocol: activeProtocol, cbPciLength: UInt(MemoryLayout<SCARD_IO_REQUEST>.size))
        var reply = [UInt8](repeating: 0, count: 8192)
        var size = DWORD(reply.count)
        try check(
            command.withUnsafeBytes {
                SCardTransmit(
                    handle, &request, $0.bindMemory(to: UInt8.self).baseAddress, DWORD($0.count), nil, &reply,
                    &size)
            })
        return Array(reply.prefix(Int(size)))
    }

    func close() {
        SCardEndTransaction(handle, DWORD(SCARD_LEAVE_CARD))
        SCardDisconnect(handle, DWORD(SCARD_LEAVE_CARD))
    }
}

private func check(_ status: LONG) throws(KeyError) {
    if status != SCARD_S_SUCCESS { throw KeyError(status) }
}

extension KeyError {
    fileprivate init(_ status: LONG) {
        self =
            switch status {
            case SCARD_E_NO_SERVICE, SCARD_E_SERVICE_STOPPED, SCARD_F_COMM_ERROR: .noService
            case SCARD_W_SECURITY_VIOLATION: .accessDenied
            case SCARD_E_SHARING_VIOLATION: .inUse
            case SCARD_E_NO_SMARTCARD, SCARD_W_REMOVED_CARD, SCARD_E_NOT_TRANSACTED, SCARD_E_INVALID_VALUE,
                SCARD_E_UNKNOWN_READER,
                SCARD_E_READER_UNAVAILABLE:
                .removed
            default: .readerFailed(code: UInt32(truncatingIfNeeded: status))
            }
    }
}
