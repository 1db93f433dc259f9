/// ASCII tests for the readers that work on bytes, which is much faster than working on characters.
extension UInt8 {
    @inlinable package var isDigit: Bool { self >= 0x30 && self <= 0x39 }

    @inlinable package var isUppercase: Bool { self >= 0x41 && self <= 0x5A }

    @inlinable package var isLowercase: Bool { self >= 0x61 && self <= 0x7A }

    @inlinable package var isLetter: Bool { isUppercase || isLowercase }
}
