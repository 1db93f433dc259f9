import FobCodeList
import FobIcons
import FobImages
import FobOTP
import FobSession
import FobVault
import Observation

/// Decodes account icons on demand, and downloads missing ones if the user has turned that on.
@MainActor @Observable package final class IconsModel {
    /// Bitmaps by the hash of their image file. The value is `nil` for an image that cannot be decoded.
    private var decoded: [Int: Bitmap?] = [:]
    @ObservationIgnored private var decodeQueue: [Secret] = []
    @ObservationIgnored private var isDecoding = false
    @ObservationIgnored private var fetchTask: Task<Void, Never>?
    @ObservationIgnored private var skipped: Set<IconSite> = []
    private let controller: VaultController

    private static let cacheLimit = 300

    init(controller: VaultController) { self.controller = controller }

    deinit { fetchTask?.cancel() }

    package func bitmap(of account: Account) -> Bitmap? {
        controller.records.detailsWithIcon(of: account).icon.flatMap(bitmap)
    }

    /// Returns `nil`, and queues the image for decoding, if it is not decoded yet.
    package func bitmap(of image: Secret) -> Bitmap? {
        if let bitmap = decoded[image.hashValue] { return bitmap }
        // The queue is capped, which drops the requests of rows that have scrolled out of view.
        decodeQueue = decodeQueue.filter { $0 != image }.suffix(60) + [image]
        if !isDecoding {
            isDecoding = true
            Task { await decodeQueuedImages() }
        }
        return nil
    }

    func update() {
        guard fetchTask == nil, !Self.accountsNeedingIcons(in: controller, skipping: skipped).isEmpty else {
            return
        }
        fetchTask = Task { [controller, skipped, weak self] in
            let skipped = await Self.fetchMissing(in: controller, skipping: skipped)
            self?.skipped = skipped
            self?.fetchTask = nil
        }
    }

    private func decodeQueuedImages() async {
        while !decodeQueue.isEmpty {
            let image = decodeQueue.removeFirst()
            guard decoded[image.hashValue] == nil else { continue }
            let bitmap = try? await runBlocking { try IconClient.bitmap(of: image) }
            if decoded.count >= Self.cacheLimit { decoded = [:] }
            decoded[image.hashValue] = .some(bitmap)
        }
        isDecoding = false
    }

    /// The next batch of accounts that have no icon, and whose website has not been asked for one.
    private static func accountsNeedingIcons(in controller: VaultController, skipping skipped: Set<IconSite>)
        -> [(
            account: Account, site: IconSite
        )]
    {
        let records = controller.records
        guard controller.device[.siteIcons] == "on", !records[.account].isEmpty else { return [] }
        let all = controller.accountIndex.accounts.lazy.compactMap { account -> (Account, IconSite)? in
            guard !records[.account, account.id].fields.isEmpty,
                records.detailsWithIcon(of: account).icon == nil,
                let site = IconSite(of: account.details, website: records.iconSite(of: account)),
                records.lastIconLookup(of: account) != site.host,
                !skipped.contains(site)
            else { return nil }
            return (account, site)
        }
        return Array(all.prefix(20))
    }

    /// Downloads icons, and saves them in batches because every write makes a backup.
    ///
    /// - Returns: The sites to skip until the next unlock.
    private static func fetchMissing(in controller: VaultController, skipping skipped: Set<IconSite>) async
        -> Set<
            IconSite
        >
    {
        var skipped = skipped
        while case let batch = accountsNeedingIcons(in: controller, skipping: skipped), !batch.isEmpty {
            var results: [IconSite: IconClient.FetchResult] = [:]
            for site in Set(batch.map(\.site)) {
                guard !Task.isCancelled, controller.device[.siteIcons] == "on" else { return skipped }
                results[site] = (try? await runBlocking { try IconClient.fetch(from: site) }) ?? .unreachable
            }
            guard !Task.isCancelled else { return skipped }
            // An unreachable site is not recorded as having no icon, because the computer may be offline.
            let saved: Void? = try? await controller.perform { [results] session in
                try session.unlock().update { records in
                    for (account, site) in batch where results[site] != .unreachable {
                        records.recordIconLookup(site.host, finding: results[site]?.picture, for: account)
                    }
                }
            }
            skipped.formUnion(results.filter { saved == nil || $0.value == .unreachable }.keys)
        }
        return skipped
    }
}
