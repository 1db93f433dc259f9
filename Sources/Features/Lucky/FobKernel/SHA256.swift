import CFobLanes

/// Like ``hashSHA1(inner:outer:first:count:into:)``, for HMAC-SHA-256, whose states have eight words each.
@inline(never)
package func hashSHA256(
    inner: UnsafePointer<UInt32>, outer: UnsafePointer<UInt32>, first: UInt64, count: Int,
    into values: UnsafeMutablePointer<UInt32>
) {
    let indices = Lanes.indices
    for start in stride(from: 0, to: count, by: Lanes.count) {
        let counter = first &+ UInt64(start)
        var block = Block()
        block.words[0] = Lanes(UInt32(truncatingIfNeeded: counter >> 32))
        block.words[1] = Lanes(UInt32(truncatingIfNeeded: counter)) | indices
        block.pad(afterWords: 2)
        block.compress(after: inner)
        for index in 8..<16 { block.words[index] = Lanes(0) }
        block.pad(afterWords: 8)
        block.compress(after: outer)
        values[lanes: start] = truncate(
            block.words[0], block.words[1], block.words[2], block.words[3], block.words[4],
            lastWord: block.words[7])
    }
}

extension Block {
    /// SHA-256's compression function (FIPS 180-4, section 6.2.2). The digest replaces the block's first eight words.
    @inline(never) fileprivate mutating func compress(after saved: UnsafePointer<UInt32>) {
        var state = InlineArray<8, Lanes> { Lanes(saved[$0]) }
        // `fob_opaque` hides the count from LLVM. Unrolling all 64 rounds would overflow the instruction cache.
        for pass in 0..<Int(fob_opaque(4)) {
            for index in 0..<16 {
                if pass > 0 { advanceSchedule(at: index) }
                round(index, of: &state, adding: words[index] + Lanes(constants[16 * pass + index]))
            }
        }
        for index in 0..<8 { words[index] = state[index] + Lanes(saved[index]) }
    }

    @inline(__always) private mutating func advanceSchedule(at index: Int) {
        let early = words[(index - 15) & 15]
        let late = words[(index - 2) & 15]
        let sigma0 = early.rotatedRight(by: 7) ^ early.rotatedRight(by: 18) ^ early >> 3
        let sigma1 = late.rotatedRight(by: 17) ^ late.rotatedRight(by: 19) ^ late >> 10
        words[index] = words[index] + sigma0 + words[(index - 7) & 15] + sigma1
    }
}

/// One round. The working variables stay in place, and their names move along by one.
@inline(__always) private func round(_ index: Int, of state: inout InlineArray<8, Lanes>, adding word: Lanes)
{
    let a = state[(0 - index) & 7]
    let b = state[(1 - index) & 7]
    let c = state[(2 - index) & 7]
    let d = state[(3 - index) & 7]
    let e = state[(4 - index) & 7]
    let f = state[(5 - index) & 7]
    let g = state[(6 - index) & 7]
    let h = state[(7 - index) & 7]
    let sum1 = e.rotatedRight(by: 6) ^ e.rotatedRight(by: 11) ^ e.rotatedRight(by: 25)
    let sum0 = a.rotatedRight(by: 2) ^ a.rotatedRight(by: 13) ^ a.rotatedRight(by: 22)
    let majority = (a ^ b).choose(c, else: b)
    let partial = word + h + e.choose(f, else: g) + sum1
    state[(3 - index) & 7] = d + partial
    state[(7 - index) & 7] = partial + sum0 + majority
}

extension Lanes {
    @inline(__always) fileprivate func rotatedRight(by bits: UInt32) -> Lanes { rotated(by: 32 - bits) }
}

/// The first 32 bits of the fractions of the cube roots of the first 64 primes.
private let constants: InlineArray<64, UInt32> = [
    0x428A_2F98, 0x7137_4491, 0xB5C0_FBCF, 0xE9B5_DBA5, 0x3956_C25B, 0x59F1_11F1, 0x923F_82A4, 0xAB1C_5ED5,
    0xD807_AA98, 0x1283_5B01, 0x2431_85BE, 0x550C_7DC3, 0x72BE_5D74, 0x80DE_B1FE, 0x9BDC_06A7, 0xC19B_F174,
    0xE49B_69C1, 0xEFBE_4786, 0x0FC1_9DC6, 0x240C_A1CC, 0x2DE9_2C6F, 0x4A74_84AA, 0x5CB0_A9DC, 0x76F9_88DA,
    0x983E_5152, 0xA831_C66D, 0xB003_27C8, 0xBF59_7FC7, 0xC6E0_0BF3, 0xD5A7_9147, 0x06CA_6351, 0x1429_2967,
    0x27B7_0A85, 0x2E1B_2138, 0x4D2C_6DFC, 0x5338_0D13, 0x650A_7354, 0x766A_0ABB, 0x81C2_C92E, 0x9272_2C85,
    0xA2BF_E8A1, 0xA81A_664B, 0xC24B_8B70, 0xC76C_51A3, 0xD192_E819, 0xD699_0624, 0xF40E_3585, 0x106A_A070,
    0x19A4_C116, 0x1E37_6C08, 0x2748_774C, 0x34B0_BCB5, 0x391C_0CB3, 0x4ED8_AA4A, 0x5B9C_CA4F, 0x682E_6FF3,
    0x748F_82EE, 0x78A5_636F, 0x84C8_7814, 0x8CC7_0208, 0x90BE_FFFA, 0xA450_6CEB, 0xBEF9_A3F7, 0xC671_78F2,
]
