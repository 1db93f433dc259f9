import CFobLinux
import FobKernel
import FobKernelAVX2
import FobKernelAVX512
import FobText

/// One build of the vector code that hashes and matches. All builds give the same answers.
package struct Kernel: Sendable {
    typealias Words = UnsafeMutablePointer<UInt32>
    typealias Shapes = UnsafeBufferPointer<Shape>

    package let name: String
    let hash: @Sendable (_ midstate: UnsafePointer<UInt32>, _ first: UInt64, _ count: Int, Words) -> Void
    let sift: @Sendable (Words, _ count: Int, _ length: Int, Shapes, _ offsets: Words) -> Int
    let classify: @Sendable (Words, _ count: Int, _ length: Int, Shapes) -> Void

    /// A kernel works on multiples of this many counters.
    static let width = 32

    static let baseline = Kernel(
        name: "baseline", hash: FobKernel.hash, sift: FobKernel.sift, classify: FobKernel.classify)
    private static let avx2 = Kernel(
        name: "avx2", hash: FobKernelAVX2.hash, sift: FobKernelAVX2.sift, classify: FobKernelAVX2.classify)
    private static let avx512 = Kernel(
        name: "avx512", hash: FobKernelAVX512.hash, sift: FobKernelAVX512.sift,
        classify: FobKernelAVX512.classify)

    /// The kernels that this processor can run, fastest first.
    package static let available =
        (fob_has_avx512() ? [avx512] : []) + (fob_has_avx2() ? [avx2] : []) + [baseline]

    package static var fastest: Kernel { available[0] }

    /// For each value, the index in `PatternKind.all` of the kind of its last `length` digits.
    func kindIndices(of values: [UInt32], length: Int) -> [Int?] {
        var words = values + Array(repeating: 0, count: Self.width)
        Shape.all(length: length).withUnsafeBufferPointer { classify(&words, values.count, length, $0) }
        return words.prefix(values.count).map { $0 == .max ? nil : Int($0) }
    }
}

extension Kernel {
    package init(named name: String) throws {
        guard let kernel = Self.available.first(where: { $0.name == name }) else {
            let names = Self.available.map(\.name).joined(separator: ", ")
            throw Failure(
                "This processor cannot run that kernel.", code: .usage,
                remedy: ScanRemedy.chooseKernel(names: names))
        }
        self = kernel
    }
}
