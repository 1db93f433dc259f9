extension FixedWidthInteger {
    package init(bigEndian bytes: some Sequence<UInt8>) {
        self = bytes.reduce(0) { $0 &<< 8 | Self(truncatingIfNeeded: $1) }
    }

    package var bigEndianBytes: [UInt8] { withUnsafeBytes(of: bigEndian) { Array($0) } }
}
