import FobLinux
import FobOTP

/// A step at which an account's code is lucky.
///
/// It holds no digits. Whatever a person sees or copies comes from `Generator`, never from the kernel.
package struct ScanHit: Equatable, Sendable {
    /// When the step begins.
    package let time: UnixTime
    let accountIndex: UInt32
    let kindIndex: UInt32

    package var kind: PatternKind { PatternKind.all[Int(kindIndex)] }
}

/// The work of a scan, prepared once and shared by its threads.
final class ScanPlan: Sendable {
    /// One account's part.
    struct AccountScan {
        let period: UInt64
        let steps: Range<UInt64>
        let length: Int
        let midstate: HMACMidstate

        /// Its steps that begin within `window`.
        func steps(in window: Range<UnixTime>) -> Range<UInt64> {
            func firstStep(from time: UnixTime) -> UInt64 { time == 0 ? 0 : (time - 1) / period + 1 }
            return (firstStep(from: window.lowerBound)..<firstStep(from: window.upperBound)).clamped(
                to: steps)
        }
    }

    let accountScans: [AccountScan]
    private let kernel: Kernel
    private let isWanted: [Bool]
    private let shapesByLength: [Int: (sieve: [Shape], exact: [Shape])]

    /// Small enough to stay in the processor's nearest cache, and to notice a cancellation in microseconds.
    private static let batchSize = 4096

    init(_ tracks: [AccountScan], kinds: Set<PatternKind>, kernel: Kernel) {
        self.accountScans = tracks
        self.kernel = kernel
        isWanted = PatternKind.all.map(kinds.contains)
        shapesByLength = Dictionary(
            uniqueKeysWithValues: Set(tracks.map(\.length)).map {
                ($0, (Shape.sieve(for: kinds, length: $0), Shape.all(length: $0)))
            })
    }

    /// The hits whose steps begin within `window`, in order.
    func hits(in window: Range<UnixTime>) throws -> [ScanHit] {
        var hits: [ScanHit] = []
        // Future codes pass through this memory.
        _ = try Secret(count: 2 * Self.batchSize * MemoryLayout<UInt32>.size) { memory in
            guard let words = memory.bindMemory(to: UInt32.self).baseAddress else { return }
            for (index, track) in accountScans.enumerated() {
                var rest = track.steps(in: window)
                while !rest.isEmpty {
                    try Task.checkCancellation()
                    let first = rest.lowerBound - rest.lowerBound % UInt64(Kernel.width)
                    let end = min(rest.upperBound, first + UInt64(Self.batchSize))
                    find(in: track, steps: first..<end, using: words) { step, kindIndex in
                        guard rest.contains(step) else { return }
                        hits.append(
                            ScanHit(
                                time: step * track.period, accountIndex: UInt32(index), kindIndex: kindIndex))
                    }
                    rest = end..<rest.upperBound
                }
            }
        }
        if accountScans.count > 1 { hits.sort { $0.time < $1.time } }
        return hits
    }

    private func find(
        in track: AccountScan, steps: Range<UInt64>, using values: Kernel.Words,
        found: (_ step: UInt64, _ kindIndex: UInt32) -> Void
    ) {
        guard let (sieve, exact) = shapesByLength[track.length] else { return }
        let (places, rounded) = (
            values + Self.batchSize, (steps.count + Kernel.width - 1) / Kernel.width * Kernel.width
        )
        track.midstate.hash(first: steps.lowerBound, count: rounded, into: values, with: kernel)
        let count = sieve.withUnsafeBufferPointer {
            kernel.sift(values, steps.count, track.length, $0, places)
        }
        exact.withUnsafeBufferPointer { kernel.classify(values, count, track.length, $0) }
        for index in 0..<count where values[index] != .max && isWanted[Int(values[index])] {
            found(steps.lowerBound + UInt64(places[index]), values[index])
        }
    }
}
