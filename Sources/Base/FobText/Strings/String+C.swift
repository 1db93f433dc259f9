extension String {
    /// Reads the UTF-8 that a C function left in a buffer, up to the first zero byte.
    package init(nullTerminated buffer: [CChar]) {
        self.init(decoding: buffer.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
    }
}
