import FobText
import FobVault

/// Tracks which parts of Google transfers have been seen. Google calls the parts of one transfer a batch.
struct GoogleTransferProgress: Sendable {
    private struct Batch {
        let partCount: UInt64
        var seenParts: Set<UInt64> = []
    }

    private var batches: [UInt64: Batch] = [:]
    /// Whether a link lacked the fields that come last.
    var mayBeTruncated = false

    private static let recordKind = RecordKind("transfer parts", flags: .local)

    mutating func record(part: UInt64, of partCount: UInt64, batch: UInt64) {
        batches[batch, default: Batch(partCount: partCount)].seenParts.insert(part)
    }

    /// Stores these parts in the vault for later imports, and adds the parts that earlier imports stored.
    mutating func merge(with records: inout Records) {
        // A transfer without a batch number cannot be told from the next one.
        for (number, batch) in batches where number != 0 {
            let id = RecordID(high: number, low: batch.partCount)
            for part in batch.seenParts { records[Self.recordKind, id][flag: "part:\(part)"] = true }
            let storedParts = records[Self.recordKind, id].members("part:").compactMap { UInt64($0) }
            batches[number]?.seenParts.formUnion(storedParts)
        }
    }

    var isEmpty: Bool { batches.isEmpty }

    /// The progress of a transfer that still lacks parts.
    var unfinished: (seen: Int, count: UInt64)? {
        for batch in batches.values {
            let seenCount = batch.seenParts.count { $0 < batch.partCount }
            if seenCount < batch.partCount { return (seenCount, batch.partCount) }
        }
        return nil
    }

    var missingPartWarnings: [String] {
        batches.sorted { $0.key < $1.key }.compactMap { _, batch in
            let missing = (0..<batch.partCount).filter { !batch.seenParts.contains($0) }
            guard !missing.isEmpty else { return nil }
            let numbers = missing.map { String($0 + 1) }.formattedAsList(.and)
            return plural(
                missing.count,
                one:
                    "Part \(numbers) of \(batch.partCount) of the Google transfer is missing. Import it too.",
                other:
                    "Parts \(numbers) of \(batch.partCount) of the Google transfer are missing. Import them too."
            )
        }
    }
}
