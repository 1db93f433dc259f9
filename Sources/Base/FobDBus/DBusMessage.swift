internal import CFobSystemd

/// A D-Bus message, read or written from front to back. Types are named by their signatures.
package final class DBusMessage {
    let pointer: OpaquePointer?

    init(owning pointer: OpaquePointer?) { self.pointer = pointer }

    deinit { sd_bus_message_unref(pointer) }

    package var path: String? { sd_bus_message_get_path(pointer).map { String(cString: $0) } }

    /// The unique name of the connection that sent this. The bus vouches for it.
    var sender: String? { sd_bus_message_get_sender(pointer).map { String(cString: $0) } }

    func append(_ value: DBusValue) {
        switch value {
        case .string(let text): sd_bus_message_append_basic(pointer, code("s"), text)
        case .objectPath(let path): sd_bus_message_append_basic(pointer, code("o"), path)
        case .byte(let byte): sd_bus_message_append_basic(pointer, code("y"), [byte])
        case .uint32(let number): sd_bus_message_append_basic(pointer, code("u"), [number])
        case .int32(let number): sd_bus_message_append_basic(pointer, code("i"), [number])
        case .double(let number): sd_bus_message_append_basic(pointer, code("d"), [number])
        case .structure(let members):
            append("r", members.map(\.signature).joined()) { members.forEach(append) }
        case .array(let element, let values): append("a", element) { values.forEach(append) }
        case .bool(let flag): sd_bus_message_append_basic(pointer, code("b"), [Int32(flag ? 1 : 0)])
        case .strings(let texts): append("a", "s") { texts.map(DBusValue.string).forEach(append) }
        case .dictionary(let options):
            append("a", "{sv}") {
                for (name, value) in options {
                    append("e", "sv") {
                        append(.string(name))
                        append("v", value.signature) { append(value) }
                    }
                }
            }
        }
    }

    /// Steps into the next value, if it is such a container.
    package func enter(_ type: Unicode.Scalar, _ contents: String) -> Bool {
        sd_bus_message_enter_container(pointer, code(type), contents) > 0
    }

    /// Skips the rest of a container, which must have these types, and steps out of it.
    package func leave(skipping types: String = "") -> Bool {
        sd_bus_message_skip(pointer, types) >= 0 && sd_bus_message_exit_container(pointer) >= 0
    }

    package func readString(_ type: Unicode.Scalar = "s") -> String? {
        read(type, into: UnsafePointer<CChar>?.none)?.map { String(cString: $0) }
    }

    package func readUInt32() -> UInt32? { read("u", into: UInt32(0)) }

    package func readBool() -> Bool? { read("b", into: Int32(0)).map { $0 != 0 } }

    /// Reads the next value, unwrapping a variant. A type that ``DBusValue`` lacks is skipped, and the result is `nil`.
    package func readValue() -> DBusValue? {
        var type: CChar = 0
        var inner: UnsafePointer<CChar>?
        guard sd_bus_message_peek_type(pointer, &type, &inner) > 0 else { return nil }
        let contents = inner.map { String(cString: $0) } ?? ""
        switch (Unicode.Scalar(UInt8(truncatingIfNeeded: type)), contents) {
        case ("s", _): return readString().map(DBusValue.string)
        case ("o", _): return readString("o").map(DBusValue.objectPath)
        case ("u", _): return readUInt32().map(DBusValue.uint32)
        case ("b", _): return readBool().map(DBusValue.bool)
        case ("v", _): return readContainer("v", contents, readValue)
        case ("a", "s"):
            return readContainer("a", contents) { .strings(Array(AnyIterator { self.readString() })) }
        case ("a", _) where contents.hasPrefix("{s"):
            let entries = AnyIterator {
                self.readContainer("e", String(contents.dropFirst().dropLast())) {
                    (self.readString() ?? "", self.readValue())
                }
            }
            return readContainer("a", contents) {
                .dictionary(Dictionary(entries) { $1 }.compactMapValues(\.self))
            }
        case ("a", _) where contents.hasPrefix("("):
            return readContainer("a", contents) { .array(of: contents, readValues()) }
        case ("r", _): return readContainer("r", contents) { .structure(readValues()) }
        default:
            sd_bus_message_skip(pointer, nil)
            return nil
        }
    }

    /// Reads the rest of the message or of a container, leaving out the types that ``DBusValue`` lacks.
    package func readValues() -> [DBusValue] {
        var values: [DBusValue] = []
        // The limit ends the loop if a malformed value can be neither read nor skipped.
        for _ in 0..<10_000 {
            guard sd_bus_message_peek_type(pointer, nil, nil) > 0 else { break }
            if let value = readValue() { values.append(value) }
        }
        return values
    }

    private func readContainer<Value>(_ type: Unicode.Scalar, _ contents: String, _ read: () -> Value?)
        -> Value?
    {
        guard enter(type, contents) else { return nil }
        let value = read()
        return leave() ? value : nil
    }

    private func append(_ type: Unicode.Scalar, _ contents: String, _ fill: () -> Void) {
        sd_bus_message_open_container(pointer, code(type), contents)
        fill()
        sd_bus_message_close_container(pointer)
    }

    private func read<Value: BitwiseCopyable>(_ type: Unicode.Scalar, into placeholder: Value) -> Value? {
        var value = placeholder
        let status = withUnsafeMutableBytes(of: &value) {
            sd_bus_message_read_basic(pointer, code(type), $0.baseAddress)
        }
        return status > 0 ? value : nil
    }

    private func code(_ type: Unicode.Scalar) -> CChar { CChar(UInt8(ascii: type)) }
}
