import FobText
import FobVault

/// Which parts of which Google transfers have been seen.
struct GoogleTransferProgress: Sendable {
    private var batches: [UInt64: (count: UInt64, seen: Set<UInt64>)] = [:]
    var mayBeCut = false

    private static let kind = RecordKind("transfer parts", flags: .local)

    mutating func note(_ part: UInt64, of count: UInt64, in batch: UInt64) {
        batches[batch, default: (count, [])].seen.insert(part)
    }

    /// Counts the parts of earlier imports too, and remembers these for later ones.
    mutating func share(with records: inout Records) {
        // Without a number, one transfer cannot be told from the next.
        for (batch, parts) in batches where batch != 0 {
            let id = RecordID(high: batch, low: parts.count)
            for part in parts.seen { records[Self.kind, id][flag: "part:\(part)"] = true }
            batches[batch]?.seen.formUnion(records[Self.kind, id].members("part:").compactMap { UInt64($0) })
        }
    }

    var isEmpty: Bool { batches.isEmpty }

    var unfinished: (seen: Int, count: UInt64)? {
        batches.values.map { batch in (batch.seen.count { $0 < batch.count }, batch.count) }.first {
            $0.0 < $0.1
        }
    }

    /// A sentence for each transfer that lacks some.
    var missing: [String] {
        batches.sorted { $0.key < $1.key }.compactMap { _, batch in
            let missing = (0..<batch.count).filter { !batch.seen.contains($0) }.map { String($0 + 1) }
            guard !missing.isEmpty else { return nil }
            let (noun, verb, pronoun) = missing.count == 1 ? ("Part", "is", "it") : ("Parts", "are", "them")
            return
                "\(noun) \(missing.formattedAsList("and")) of \(batch.count) of the Google transfer \(verb) missing; import \(pronoun) too."
        }
    }
}
