internal import CFobPCSC
import FobOTP
import Glibc

/// A connection to pcscd, for one thread. All of pcsc-lite is behind this file.
final class PCSCContext {
    struct ReaderState: Equatable {
        let name: String
        /// With a count of the card's comings and goings in its upper half.
        var state: UInt = 0
        var answerToReset: [UInt8] = []

        var hasCard: Bool { state & UInt(SCARD_STATE_PRESENT) != 0 && state & UInt(SCARD_STATE_MUTE) == 0 }
    }

    private var context = SCARDCONTEXT()

    init() throws(KeyError) {
        try check(SCardEstablishContext(DWORD(SCARD_SCOPE_SYSTEM), nil, nil, &context))
    }

    deinit { if context != 0 { SCardReleaseContext(context) } }

    /// Ends a wait, from any thread. A context that has gone is ignored.
    var interruption: @Sendable () -> Void { { [context] in SCardCancel(context) } }

    func readerStates() throws(KeyError) -> [ReaderState] {
        var (names, size) = ([CChar](repeating: 0, count: 4096), DWORD(4096))
        let status = SCardListReaders(context, nil, &names, &size)
        guard status != SCARD_E_NO_READERS_AVAILABLE else { return [] }
        try check(status)
        let slots = names.prefix(Int(size)).split(separator: 0).map {
            ReaderState(name: String(decoding: $0.map(UInt8.init(bitPattern:)), as: UTF8.self))
        }
        return try states(of: slots, waiting: 0)
    }

    /// Returns when one of `slots` differs, a reader comes or goes, or the time is up.
    func waitForChange(from slots: [ReaderState], milliseconds: UInt) throws(KeyError) {
        _ = try states(of: slots + [ReaderState(name: #"\\?PnP?\Notification"#)], waiting: milliseconds)
    }

    private func states(of slots: [ReaderState], waiting milliseconds: UInt) throws(KeyError) -> [ReaderState]
    {
        var states = slots.map { slot in
            var state = SCARD_READERSTATE()
            (state.szReader, state.dwCurrentState) = (UnsafePointer(strdup(slot.name)), slot.state)
            return state
        }
        defer { for state in states { free(UnsafeMutablePointer(mutating: state.szReader)) } }
        let status = SCardGetStatusChange(context, milliseconds, &states, DWORD(states.count))
        if ![SCARD_E_TIMEOUT, SCARD_E_CANCELLED, SCARD_E_UNKNOWN_READER].contains(status) {
            try check(status)
        }
        return zip(slots, states).map { slot, state in
            ReaderState(
                name: slot.name, state: state.dwEventState & ~UInt(SCARD_STATE_CHANGED),
                answerToReset: withUnsafeBytes(of: state.rgbAtr) {
                    Array($0.prefix(Int(clamping: state.cbAtr)))
                })
        }
    }

    /// Shared, so that other programs can wait their turn, and in a transaction, so that they cannot cut in.
    func connect(to reader: String) throws(KeyError) -> any CardConnection {
        var (handle, kind, status) = (SCARDHANDLE(), DWORD(), SCARD_S_SUCCESS)
        for _ in 0..<5 {
            status = SCardConnect(
                context, reader, DWORD(SCARD_SHARE_SHARED), DWORD(SCARD_PROTOCOL_T0 | SCARD_PROTOCOL_T1),
                &handle, &kind)
            if status == SCARD_S_SUCCESS {
                status = SCardBeginTransaction(handle)
                if status == SCARD_S_SUCCESS {
                    return PCSCTransaction(service: self, handle: handle, kind: kind)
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
    let service: PCSCContext
    let handle: SCARDHANDLE
    let kind: DWORD

    func transmit(_ command: Secret) throws(KeyError) -> [UInt8] {
        var request = SCARD_IO_REQUEST(
            dwProtocol: kind, cbPciLength: UInt(MemoryLayout<SCARD_IO_REQUEST>.size))
        var (reply, size) = ([UInt8](repeating: 0, count: 8192), DWORD(8192))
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
