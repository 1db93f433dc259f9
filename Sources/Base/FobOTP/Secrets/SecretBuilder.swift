/// Builds a ``Secret`` piece by piece, leaving no copy in ordinary memory.
package struct SecretBuilder: ~Copyable {
    private var memory: LockedMemory
    package private(set) var count = 0

    package init(capacity: Int = 64) {
        memory = LockedMemory(count: capacity)
    }

    package var secret: Secret { Secret(memory: memory, range: 0..<count) }

    package mutating func append(_ byte: UInt8) {
        grow(by: 1)[0] = byte
    }

    package mutating func append(raw bytes: UnsafeRawBufferPointer) {
        grow(by: bytes.count).copyMemory(from: bytes)
    }

    package mutating func append(_ bytes: [UInt8]) {
        bytes.withUnsafeBytes { append(raw: $0) }
    }

    package mutating func append(_ secret: Secret) {
        secret.withUnsafeBytes { append(raw: $0) }
    }

    package mutating func append(_ text: String) {
        var text = text
        text.withUTF8 { append(raw: UnsafeRawBufferPointer($0)) }
    }

    package mutating func append(bigEndian number: some FixedWidthInteger) {
        withUnsafeBytes(of: number.bigEndian) { append(raw: $0) }
    }

    /// Lengthens the secret, and returns the new bytes for the caller to fill.
    private mutating func grow(by extra: Int) -> UnsafeMutableRawBufferPointer {
        if count + extra > memory.bytes.count {
            let larger = LockedMemory(count: max(count + extra, 2 * count))
            secret.withUnsafeBytes { larger.bytes.copyMemory(from: $0) }
            memory = larger
        }
        count += extra
        return UnsafeMutableRawBufferPointer(rebasing: memory.bytes[count - extra..<count])
    }
}

extension Secret {
    package static func build(_ body: (inout SecretBuilder) throws -> Void) rethrows -> Secret {
        var builder = SecretBuilder()
        try body(&builder)
        return builder.secret
    }
}
