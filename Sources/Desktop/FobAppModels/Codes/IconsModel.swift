import FobCodeList
import FobIcons
import FobImages
import FobLinux
import FobOTP
import FobSession
import FobVault
import Observation

/// Finds and decodes account icons on demand, and downloads missing ones if the user has turned that on.
///
/// An account's own picture comes first, then the icon pack, and then the desktop's icon theme.
@MainActor @Observable package final class IconsModel {
    private enum Source: Hashable, Sendable {
        case picture(Secret)
        case pack(IconPack.Location, version: FileStatus?)
        case theme(Path)
    }

    let packModel: IconPackModel
    /// Bitmaps by the hash of their source. The value is `nil` for an image that cannot be decoded.
    private var decoded: [Int: Bitmap?] = [:]
    /// The theme's answers, so that a row costs one look-up after the first time.
    @ObservationIgnored private var themeIcons: [Brand: Path?] = [:]
    @ObservationIgnored private var decodeQueue: [Source] = []
    @ObservationIgnored private var isDecoding = false
    @ObservationIgnored private var fetchTask: Task<Void, Never>?
    @ObservationIgnored private var skipped: Set<IconSite> = []
    private let controller: VaultController

    private static let cacheLimit = 300

    init(controller: VaultController) {
        self.controller = controller
        packModel = IconPackModel(controller: controller)
        Task { [packModel] in await packModel.load() }
    }

    deinit { fetchTask?.cancel() }

    package func bitmap(of account: Account) -> Bitmap? {
        // Until the records are read, another icon could flash in place of the account's own.
        guard !controller.records[.account].isEmpty else { return nil }
        guard let picture = controller.records.detailsWithIcon(of: account).icon else {
            return bitmap(of: Brand(of: account.details))
        }
        return bitmap(of: picture)
    }

    /// Returns `nil`, and queues the image for decoding, if it is not decoded yet.
    package func bitmap(of image: Secret) -> Bitmap? { bitmap(from: .picture(image)) }

    /// The icon for an account that has no picture of its own.
    package func bitmap(of brand: Brand) -> Bitmap? {
        if let location = packModel.pack?.location(of: brand) {
            return bitmap(from: .pack(location, version: packModel.version))
        }
        let file = themeIcons[brand] ?? brand.themeIcon(find: controller.platform.themeIcon)
        themeIcons[brand] = .some(file)
        return file.flatMap { bitmap(from: .theme($0)) }
    }

    func update() {
        Task { [packModel, weak self] in
            await packModel.load()
            self?.startFetching()
        }
    }

    private func startFetching() {
        let pack = packModel.pack
        guard fetchTask == nil,
            !Self.accountsNeedingIcons(in: controller, notIn: pack, skipping: skipped).isEmpty
        else { return }
        fetchTask = Task { [controller, skipped, weak self] in
            let skipped = await Self.fetchMissing(in: controller, notIn: pack, skipping: skipped)
            self?.skipped = skipped
            self?.fetchTask = nil
        }
    }

    private func bitmap(from source: Source) -> Bitmap? {
        if let bitmap = decoded[source.hashValue] { return bitmap }
        // The queue is capped, which drops the requests of rows that have scrolled out of view.
        decodeQueue = decodeQueue.filter { $0 != source }.suffix(60) + [source]
        if !isDecoding {
            isDecoding = true
            Task { await decodeQueuedImages() }
        }
        return nil
    }

    private func decodeQueuedImages() async {
        while !decodeQueue.isEmpty {
            let source = decodeQueue.removeFirst()
            guard decoded[source.hashValue] == nil else { continue }
            // The pack may have been replaced since a row asked.
            if case .pack(_, let version) = source, version != packModel.version { continue }
            let bitmap = try? await runBlocking { [pack = packModel.pack] in
                try Self.picture(from: source, in: pack).flatMap(IconClient.bitmap)
            }
            if decoded.count >= Self.cacheLimit { decoded = [:] }
            decoded[source.hashValue] = .some(bitmap)
        }
        isDecoding = false
    }

    private nonisolated static func picture(from source: Source, in pack: IconPack?) throws -> Secret? {
        switch source {
        case .picture(let picture): picture
        case .pack(let location, _): pack?.picture(at: location)
        case .theme(let file): try file.open().readAll(limit: IconPack.pictureSizeLimit)
        }
    }

    /// The next batch of accounts that have no icon, and whose website has not been asked for one.
    private static func accountsNeedingIcons(
        in controller: VaultController, notIn pack: IconPack?, skipping skipped: Set<IconSite>
    ) -> [(account: Account, site: IconSite)] {
        let records = controller.records
        guard controller.device[.siteIcons] == "on", !records[.account].isEmpty else { return [] }
        let all = controller.accountIndex.accounts.lazy.compactMap { account -> (Account, IconSite)? in
            guard !records[.account, account.id].fields.isEmpty,
                records.detailsWithIcon(of: account).icon == nil,
                let site = IconSite(of: account.details),
                records.lastIconLookup(of: account) != site.host,
                !skipped.contains(site), pack?.location(of: Brand(of: account.details)) == nil
            else { return nil }
            return (account, site)
        }
        return Array(all.prefix(20))
    }

    /// Downloads icons, and saves them in batches because every write makes a backup.
    ///
    /// - Returns: The sites to skip until the next unlock.
    private static func fetchMissing(
        in controller: VaultController, notIn pack: IconPack?, skipping skipped: Set<IconSite>
    ) async -> Set<IconSite> {
        var skipped = skipped
        while case let batch = accountsNeedingIcons(in: controller, notIn: pack, skipping: skipped),
            !batch.isEmpty
        {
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
