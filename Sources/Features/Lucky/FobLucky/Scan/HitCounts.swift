/// How many hits of each kind a scan has found.
package struct HitCounts {
    private var counts = PatternKind.all.map { _ in 0 }

    package init() {}

    package mutating func add(_ hits: [ScanHit]) { for hit in hits { counts[Int(hit.kindIndex)] += 1 } }

    package subscript(kind: PatternKind) -> Int { counts[kind.index] }
}
