import FobOTP

/// The bytes of a secret as a collection, so that text can be split and compared without leaving locked memory.
struct SecretText: RandomAccessCollection {
    fileprivate let secret: Secret

    var startIndex: Int { 0 }
    var endIndex: Int { secret.count }

    subscript(index: Int) -> UInt8 { secret.withUnsafeBytes { $0[index] } }
}

typealias SecretSlice = Slice<SecretText>

extension Secret {
    var slice: SecretSlice { SecretText(secret: self)[...] }
}

extension SecretSlice {
    var secret: Secret { base.secret[startIndex..<endIndex] }

    func split(atAnyOf separators: String) -> [SecretSlice] {
        split(whereSeparator: separators.utf8.contains)
    }

    /// - Parameter word: Is in lowercase.
    func isWord(_ word: String) -> Bool { elementsEqual(word.utf8) { $0.lowercased == $1 } }
}

extension UInt8 {
    var isAlphanumeric: Bool { isDigit || isLetter }
    var lowercased: UInt8 { isUppercase ? self + 0x20 : self }

    func isOne(of characters: String) -> Bool { characters.utf8.contains(self) }
}
