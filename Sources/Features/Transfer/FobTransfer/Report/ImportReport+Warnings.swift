import FobText

extension ImportReport {
    /// What stayed behind in each file.
    package var notImportedWarnings: [String] {
        parsed.sources.filter { !$0.summary.leftBehind.isEmpty }.map {
            "What stayed behind in \($0.name): \($0.summary.leftBehind.formattedAsList("and"))."
        }
    }

    /// What to do with the files that hold secrets in the clear. Deleting is advised only if all that they had came along.
    package var plainFileWarnings: [String] {
        let incomplete = Set(
            rows.filter {
                $0.status == .skipped && !["trashed", "not-an-account"].contains($0.cause) || $0.leavesExtras
            }.map(\.source.name))
        let plain = parsed.sources.filter { $0.summary.isUnencryptedExport && !$0.items.isEmpty }
        let kept = plain.filter { incomplete.contains($0.name) || !$0.summary.leftBehind.isEmpty }
        let done = plain.filter { !incomplete.contains($0.name) && $0.summary.leftBehind.isEmpty }
        let onPhone = done.contains { $0.format == QRImageFormat.names[0] } ? ", on the phone too" : ""
        return [
            Self.exposure(of: done).map {
                "\($0) Delete \(done.count == 1 ? "it" : "them")\(onPhone), once you have tried a code."
            },
            Self.exposure(of: kept).map {
                "\($0) Not all of that came along, so keep \(kept.count == 1 ? "it" : "them") somewhere safe for now."
            },
        ].compactMap(\.self)
    }

    private static func exposure(of sources: [Import.Source]) -> String? {
        guard !sources.isEmpty else { return nil }
        let what = sources.contains(where: \.summary.hasPasswords) ? "secrets and passwords" : "secrets"
        return
            "\(sources.map(\.name).formattedAsList(atMost: 3)) \(sources.count == 1 ? "holds" : "hold") your \(what), unencrypted."
    }
}
