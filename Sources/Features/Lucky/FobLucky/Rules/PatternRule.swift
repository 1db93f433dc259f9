import CFobLanes

typealias Shape = fob_shape

/// What a code must look like to be of a kind.
enum PatternRule: Sendable {
    /// One of some spellings for each length, in which `?` is any digit.
    case spelled(@Sendable (_ length: Int) -> [String])
    /// At least this many equal digits in a row.
    case run(Int)
    /// The first digits, this many, repeat to the end and come at least twice.
    case repeating(Int)
    case mirrored

    /// The rule as the kernel tests it: a code meets it if it has any of these.
    func shapes(length: Int, label: Int) -> [Shape] {
        func agreement(view: Int, at places: Range<Int>) -> Shape {
            Shape(view: UInt32(view), mask: Shape.mask(places), value: 0, label: UInt32(label))
        }
        switch self {
        case .spelled(let spellings): return spellings(length).map { Shape(spelling: $0, label: label) }
        case .run(let count): return (0...length - count).map { agreement(view: 1, at: $0..<$0 + count - 1) }
        case .repeating(let count):
            return 2 * count > length ? [] : [agreement(view: count, at: 0..<length - count)]
        case .mirrored: return [agreement(view: 5, at: 0..<length)]
        }
    }
}

extension Shape {
    /// Every kind's shapes in order, labeled with the kind's index.
    static func all(length: Int) -> [Shape] { byLength[length] ?? [] }

    private static let byLength = Dictionary(
        uniqueKeysWithValues: PatternKind.lengths.map { length in
            (length, PatternKind.all.enumerated().flatMap { $1.rule.shapes(length: length, label: $0) })
        })

    /// Fewer and looser shapes, which all codes of `kinds` have and few others do.
    static func sieve(for kinds: Set<PatternKind>, length: Int) -> [Shape] {
        // Many spellings share their middle.
        let middle = mask(length / 2 - 2..<length / 2 + 2)
        var sieve: [Shape] = []
        for var shape in all(length: length) where kinds.contains(PatternKind.all[Int(shape.label)]) {
            if shape.view == 0 { (shape.mask, shape.value) = (shape.mask & middle, shape.value & middle) }
            if !sieve.contains(where: shape.implies) { sieve = sieve.filter { !$0.implies(shape) } + [shape] }
        }
        return sieve
    }

    fileprivate init(spelling: String, label: Int) {
        self.init(view: 0, mask: 0, value: 0, label: UInt32(label))
        for character in spelling.utf8 {
            let isAny = character == UInt8(ascii: "?")
            mask = mask << 4 | (isAny ? 0 : 0xF)
            value = value << 4 | (isAny ? 0 : UInt32(character & 0xF))
        }
    }

    /// Places count from the last digit.
    fileprivate static func mask(_ places: Range<Int>) -> UInt32 { places.reduce(0) { $0 | 0xF << (4 * $1) } }

    private func implies(_ other: Shape) -> Bool {
        view == other.view && mask & other.mask == other.mask && value & other.mask == other.value
    }
}
