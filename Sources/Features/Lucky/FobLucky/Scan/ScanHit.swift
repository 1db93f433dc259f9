import FobLinux

/// A time step at which an account's code is lucky.
///
/// It holds no digits. Every code that a user sees or copies comes from `Generator`, never from the kernel.
package struct ScanHit: Equatable, Sendable {
    /// The time at which the step begins.
    package let time: UnixTime
    let accountIndex: UInt32
    let kindIndex: UInt32

    package var kind: PatternKind { PatternKind.all[Int(kindIndex)] }
}
