/// Steps, counters and times come from input, so arithmetic on them stops at the ends instead of trapping.
extension UInt64 {
    package func addingSaturating(_ other: UInt64) -> UInt64 { self + Swift.min(other, .max - self) }

    package func subtractingSaturating(_ other: UInt64) -> UInt64 { self - Swift.min(other, self) }
}
