import CFobLanes

/// Writes HMAC-SHA-1 of `count` counters from `first` on, truncated to 31 bits as in RFC 4226.
///
/// - Parameters:
///   - pads: SHA-1's five words after the key's inner pad, and its five after the outer one.
///   - first: A multiple of 32, as `count` is.
@inline(never)
package func hash(
    pads: UnsafePointer<UInt32>, first: UInt64, count: Int, into values: UnsafeMutablePointer<UInt32>
) {
    // SHA-1's message schedule is linear under XOR. So a counter's schedule is that of its lane number, which
    // never changes, XORed with that of its vector's first counter, which all lanes share.
    let size = 80 * Lanes.count
    let memory = UnsafeMutableRawPointer.allocate(byteCount: 2 * size * 4, alignment: 64)
    defer { memory.deallocate() }
    let own = memory.bindMemory(to: UInt32.self, capacity: 2 * size)
    let shared = own + size
    writeSchedule(high: Lanes(0), low: .indices, isPadded: false, to: own)

    for start in stride(from: 0, to: count, by: Lanes.count * Lanes.count) {
        var (high, low) = (Lanes(0), Lanes(0))
        for lane in 0..<Lanes.count {
            let counter = first &+ UInt64(start + lane * Lanes.count)
            high.vector[lane] = UInt32(truncatingIfNeeded: counter >> 32)
            low.vector[lane] = UInt32(truncatingIfNeeded: counter)
        }
        writeSchedule(high: high, low: low, isPadded: true, to: shared)
        for lane in 0..<min(Lanes.count, (count - start) / Lanes.count) {
            writeHMAC(pads: pads, own: own, shared: shared + lane, to: values + start + lane * Lanes.count)
        }
    }
}

@inline(never)
private func writeSchedule(high: Lanes, low: Lanes, isPadded: Bool, to words: UnsafeMutablePointer<UInt32>) {
    var block = Block()
    (block.words[0], block.words[1]) = (high, low)
    if isPadded { block.pad(afterWords: 2) }
    for round in 0..<80 { words[lanes: round * Lanes.count] = block.word(of: round) }
}

@inline(never)
private func writeHMAC(
    pads: UnsafePointer<UInt32>, own: UnsafeMutablePointer<UInt32>, shared: UnsafePointer<UInt32>,
    to values: UnsafeMutablePointer<UInt32>
) {
    let inner = State(pads).absorbing { own[lanes: $0 * Lanes.count] ^ Lanes(shared[$0 * Lanes.count]) }
    var block = Block()
    (block.words[0], block.words[1], block.words[2]) = (inner.a, inner.b, inner.c)
    (block.words[3], block.words[4]) = (inner.d, inner.e)
    block.pad(afterWords: 5)
    values[lanes: 0] = State(pads + 5).absorbing { block.word(of: $0) }.truncated
}

/// The last sixteen words of a message schedule (FIPS 180-4, section 6.1.3).
private struct Block {
    var words = InlineArray<16, Lanes>(repeating: Lanes(0))

    /// Ends a message that follows one block, the key's pad.
    @inline(__always) mutating func pad(afterWords count: Int) {
        words[count] = Lanes(0x8000_0000)
        words[15] = Lanes(UInt32(512 + 32 * count))
    }

    /// Must be asked for each round in turn.
    @inline(__always) mutating func word(of round: Int) -> Lanes {
        if round >= 16 {
            let earlier = words[round & 15] ^ words[(round - 14) & 15] ^ words[(round - 8) & 15]
            words[round & 15] = (earlier ^ words[(round - 3) & 15]).rotated(by: 1)
        }
        return words[round & 15]
    }
}

private struct State {
    var a, b, c, d, e: Lanes

    /// The loop is unrolled by LLVM, on a flag in Package.swift, and the constant words then fold away.
    @inline(__always) func absorbing(_ word: (_ round: Int) -> Lanes) -> State {
        let constants: InlineArray<4, UInt32> = [
            fob_opaque(0x5A82_7999), fob_opaque(0x6ED9_EBA1), fob_opaque(0x8F1B_BCDC),
            fob_opaque(0xCA62_C1D6),
        ]
        var (a, b, c, d, e) = (a, b, c, d, e)
        for round in 0..<80 {
            let mix: Lanes =
                switch round / 20 {
                case 0: b.choose(c, else: d)
                case 2: (c ^ d).choose(b, else: d)
                default: b ^ c ^ d
                }
            let early = word(round) + Lanes(constants[round / 20]) + e
            (a, b, c, d, e) = (early + mix + a.rotated(by: 5), a, b.rotated(by: 30), c, d)
        }
        return State(a: self.a + a, b: self.b + b, c: self.c + c, d: self.d + d, e: self.e + e)
    }

    /// The four bytes at the offset that the last four bits give. Each of those bits moves the bytes along.
    @inline(__always) var truncated: Lanes {
        let (by8, by4) = (e.matches(8, under: 8), e.matches(4, under: 4))
        let (by2, by1) = (e.matches(2, under: 2), e.matches(1, under: 1))
        let (x, y, z) = (by8.choose(c, else: a), by8.choose(d, else: b), by8.choose(e, else: c))
        var (high, low) = (by4.choose(y, else: x), by4.choose(z, else: y))
        (high, low) = (by2.choose(high << 16 | low >> 16, else: high), by2.choose(low << 16, else: low))
        return by1.choose(high << 8 | low >> 24, else: high) & Lanes(0x7FFF_FFFF)
    }
}

extension State {
    @inline(__always) init(_ words: UnsafePointer<UInt32>) {
        self.init(
            a: Lanes(words[0]), b: Lanes(words[1]), c: Lanes(words[2]), d: Lanes(words[3]), e: Lanes(words[4])
        )
    }
}
