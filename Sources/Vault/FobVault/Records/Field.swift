import FobOTP

/// One value of a record, with its version.
///
/// In a merge the higher version wins, and between equal versions the greater value wins. Merging therefore
/// needs no clock.
package struct Field: Hashable, Comparable, Sendable {
    package let version: UInt64
    package let value: Secret

    package init(version: UInt64, value: Secret) {
        self.version = version
        self.value = value
    }

    package static func < (left: Field, right: Field) -> Bool {
        guard left.version == right.version else { return left.version < right.version }
        return left.value.withUnsafeBytes { leftBytes in
            right.value.withUnsafeBytes { rightBytes in leftBytes.lexicographicallyPrecedes(rightBytes) }
        }
    }
}
