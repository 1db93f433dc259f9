import CFobSystemd

enum BusValue {
    case text(String)
    case number(UInt32)
    case signed(Int32)
    case flag(Bool)
    case texts([String])
    case options(KeyValuePairs<String, BusValue>)

    fileprivate var signature: String {
        switch self {
        case .text: "s"
        case .number: "u"
        case .signed: "i"
        case .flag: "b"
        case .texts: "as"
        case .options: "a{sv}"
        }
    }
}

/// A D-Bus message, read or written from front to back. Types are named by their signatures.
final class BusMessage {
    let pointer: OpaquePointer?

    init(owning pointer: OpaquePointer?) { self.pointer = pointer }

    deinit { sd_bus_message_unref(pointer) }

    var path: String? { sd_bus_message_get_path(pointer).map { String(cString: $0) } }

    func append(_ value: BusValue) {
        switch value {
        case .text(let text): sd_bus_message_append_basic(pointer, code("s"), text)
        case .number(let number): sd_bus_message_append_basic(pointer, code("u"), [number])
        case .signed(let number): sd_bus_message_append_basic(pointer, code("i"), [number])
        case .flag(let flag): sd_bus_message_append_basic(pointer, code("b"), [Int32(flag ? 1 : 0)])
        case .texts(let texts): append("a", "s") { texts.map(BusValue.text).forEach(append) }
        case .options(let options):
            append("a", "{sv}") {
                for (name, value) in options {
                    append("e", "sv") {
                        append(.text(name))
                        append("v", value.signature) { append(value) }
                    }
                }
            }
        }
    }

    /// Steps into the next value, if it is such a container.
    func enter(_ type: Unicode.Scalar, _ contents: String) -> Bool {
        sd_bus_message_enter_container(pointer, code(type), contents) > 0
    }

    /// Skips the rest of a container, which must have these types, and steps out of it.
    func leave(skipping types: String = "") -> Bool {
        sd_bus_message_skip(pointer, types) >= 0 && sd_bus_message_exit_container(pointer) >= 0
    }

    func text(_ type: Unicode.Scalar = "s") -> String? {
        read(type, into: UnsafePointer<CChar>?.none)?.map { String(cString: $0) }
    }

    func number() -> UInt32? { read("u", into: UInt32(0)) }

    func flag() -> Bool? { read("b", into: Int32(0)).map { $0 != 0 } }

    private func append(_ type: Unicode.Scalar, _ contents: String, _ fill: () -> Void) {
        sd_bus_message_open_container(pointer, code(type), contents)
        fill()
        sd_bus_message_close_container(pointer)
    }

    private func read<Value: BitwiseCopyable>(_ type: Unicode.Scalar, into blank: Value) -> Value? {
        var value = blank
        let status = withUnsafeMutableBytes(of: &value) {
            sd_bus_message_read_basic(pointer, code(type), $0.baseAddress)
        }
        return status > 0 ? value : nil
    }

    private func code(_ type: Unicode.Scalar) -> CChar { CChar(UInt8(ascii: type)) }
}
