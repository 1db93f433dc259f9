import CFobLanes

/// Writes HMAC-SHA-1 of `count` counters from `first` on, truncated to 31 bits as in RFC 4226.
///
/// - Parameters:
///   - midstate: SHA-1's five words after the key's inner pad, and its five after the outer one.
///   - first: The first counter. Both it and `count` must be multiples of 32.
@inline(never)
package func hash(
    midstate: UnsafePointer<UInt32>, first: UInt64, count: Int, into values: UnsafeMutablePointer<UInt32>
) {
    // SHA-1's message schedule is linear under XOR. So a counter's schedule is that of its lane number, which
    // never changes, XORed with that of its vector's first counter, which all lanes share.
    let size = 80 * Lanes.count
    let memory = UnsafeMutableRawPointer.allocate(byteCount: 2 * size * 4, alignment: 64)
    defer { memory.deallocate() }
    let laneSchedule = memory.bindMemory(to: UInt32.self, capacity: 2 * size)
    let sharedSchedule = laneSchedule + size
    writeSchedule(high: Lanes(0), low: .indices, isPadded: false, to: laneSchedule)

    for start in stride(from: 0, to: count, by: Lanes.count * Lanes.count) {
        var high = Lanes(0)
        var low = Lanes(0)
        for lane in 0..<Lanes.count {
            let counter = first &+ UInt64(start + lane * Lanes.count)
            high.vector[lane] = UInt32(truncatingIfNeeded: counter >> 32)
            low.vector[lane] = UInt32(truncatingIfNeeded: counter)
        }
        writeSchedule(high: high, low: low, isPadded: true, to: sharedSchedule)
        for lane in 0..<min(Lanes.count, (count - start) / Lanes.count) {
            writeHMAC(
                midstate: midstate, laneSchedule: laneSchedule, sharedSchedule: sharedSchedule + lane,
                to: values + start + lane * Lanes.count)
        }
    }
}

@inline(never)
private func writeSchedule(high: Lanes, low: Lanes, isPadded: Bool, to words: UnsafeMutablePointer<UInt32>) {
    var block = Block()
    block.words[0] = high
    block.words[1] = low
    if isPadded { block.pad(afterWords: 2) }
    for round in 0..<80 { words[lanes: round * Lanes.count] = block.word(of: round) }
}

@inline(never)
private func writeHMAC(
    midstate: UnsafePointer<UInt32>, laneSchedule: UnsafeMutablePointer<UInt32>,
    sharedSchedule: UnsafePointer<UInt32>,
    to values: UnsafeMutablePointer<UInt32>
) {
    let inner = State(midstate).absorbing {
        laneSchedule[lanes: $0 * Lanes.count] ^ Lanes(sharedSchedule[$0 * Lanes.count])
    }
    var block = Block()
    block.words[0] = inner.a
    block.words[1] = inner.b
    block.words[2] = inner.c
    block.words[3] = inner.d
    block.words[4] = inner.e
    block.pad(afterWords: 5)
    values[lanes: 0] = State(midstate + 5).absorbing { block.word(of: $0) }.truncated
}

/// The last sixteen words of a message schedule (FIPS 180-4, section 6.1.3).
private struct Block {
    var words = InlineArray<16, Lanes>(repeating: Lanes(0))

    /// Adds SHA-1's padding and length. The length includes the earlier block, which held the HMAC key's pad.
    @inline(__always) mutating func pad(afterWords count: Int) {
        words[count] = Lanes(0x8000_0000)
        words[15] = Lanes(UInt32(512 + 32 * count))
    }

    /// The schedule's word for a round. It must be called for every round, in order.
    @inline(__always) mutating func word(of round: Int) -> Lanes {
        if round >= 16 {
            let earlier = words[round & 15] ^ words[(round - 14) & 15] ^ words[(round - 8) & 15]
            words[round & 15] = (earlier ^ words[(round - 3) & 15]).rotated(by: 1)
        }
        return words[round & 15]
    }
}

/// SHA-1's five working variables, named as in FIPS 180-4.
private struct State {
    var a, b, c, d, e: Lanes

    /// The state after one more block, which is SHA-1's compression function.
    ///
    /// A flag in Package.swift makes LLVM unroll the loop, and the block's constant words then fold away.
    @inline(__always) func absorbing(_ word: (_ round: Int) -> Lanes) -> State {
        let constants: InlineArray<4, UInt32> = [
            fob_opaque(0x5A82_7999), fob_opaque(0x6ED9_EBA1), fob_opaque(0x8F1B_BCDC),
            fob_opaque(0xCA62_C1D6),
        ]
        var a = a
        var b = b
        var c = c
        var d = d
        var e = e
        for round in 0..<80 {
            let mix: Lanes =
                switch round / 20 {
                case 0: b.choose(c, else: d)
                case 2: (c ^ d).choose(b, else: d)
                default: b ^ c ^ d
                }
            // These terms do not depend on the previous round, so the processor can add them while it runs.
            let early = word(round) + Lanes(constants[round / 20]) + e
            let next = early + mix + a.rotated(by: 5)
            let rotatedB = b.rotated(by: 30)
            e = d
            d = c
            c = rotatedB
            b = a
            a = next
        }
        return State(a: self.a + a, b: self.b + b, c: self.c + c, d: self.d + d, e: self.e + e)
    }

    /// RFC 4226's dynamic truncation: the four bytes at the offset that the digest's last four bits give.
    ///
    /// Lanes cannot be indexed separately, so each bit of the offset chooses whether to shift by 8, 4, 2 or 1 bytes.
    @inline(__always) var truncated: Lanes {
        let shiftBy8 = e.matches(8, under: 8)
        let shiftBy4 = e.matches(4, under: 4)
        let shiftBy2 = e.matches(2, under: 2)
        let shiftBy1 = e.matches(1, under: 1)
        let first = shiftBy8.choose(c, else: a)
        let second = shiftBy8.choose(d, else: b)
        let third = shiftBy8.choose(e, else: c)
        var high = shiftBy4.choose(second, else: first)
        var low = shiftBy4.choose(third, else: second)
        high = shiftBy2.choose(high << 16 | low >> 16, else: high)
        low = shiftBy2.choose(low << 16, else: low)
        return shiftBy1.choose(high << 8 | low >> 24, else: high) & Lanes(0x7FFF_FFFF)
    }
}

extension State {
    @inline(__always) init(_ words: UnsafePointer<UInt32>) {
        self.init(
            a: Lanes(words[0]), b: Lanes(words[1]), c: Lanes(words[2]), d: Lanes(words[3]), e: Lanes(words[4])
        )
    }
}
