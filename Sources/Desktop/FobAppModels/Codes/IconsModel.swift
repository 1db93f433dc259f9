import FobCodeList
import FobIcons
import FobImages
import FobOTP
import FobSession
import FobVault
import Observation

/// The accounts' icons as pixels. It decodes those that are asked for, and fetches missing ones if the user wants.
@MainActor @Observable package final class IconsModel {
    /// By the hash of the picture file. One that cannot be decoded has no pixels.
    private var decoded: [Int: Bitmap?] = [:]
    @ObservationIgnored private var wanted: [Secret] = []
    @ObservationIgnored private var isDecoding = false
    @ObservationIgnored private var fetching: Task<Void, Never>?
    @ObservationIgnored private var skipped: Set<IconSite> = []
    private let shell: VaultController

    private static let cacheLimit = 300

    init(shell: VaultController) { self.shell = shell }

    deinit { fetching?.cancel() }

    package func bitmap(of account: Account) -> Bitmap? {
        shell.records.detailsWithIcon(of: account).icon.flatMap(bitmap)
    }

    /// `nil` until it has been decoded.
    package func bitmap(of picture: Secret) -> Bitmap? {
        if let bitmap = decoded[picture.hashValue] { return bitmap }
        // Rows that have scrolled out of view drop off the front.
        wanted = wanted.filter { $0 != picture }.suffix(60) + [picture]
        if !isDecoding {
            isDecoding = true
            Task { await decodeWanted() }
        }
        return nil
    }

    func follow() {
        guard fetching == nil, !Self.unsought(in: shell, but: skipped).isEmpty else { return }
        fetching = Task { [shell, skipped, weak self] in
            let skipped = await Self.fetchMissing(in: shell, but: skipped)
            self?.skipped = skipped
            self?.fetching = nil
        }
    }

    private func decodeWanted() async {
        while !wanted.isEmpty {
            let picture = wanted.removeFirst()
            guard decoded[picture.hashValue] == nil else { continue }
            let bitmap = try? await runBlocking { try IconClient.bitmap(of: picture) }
            if decoded.count >= Self.cacheLimit { decoded = [:] }
            decoded[picture.hashValue] = .some(bitmap)
        }
        isDecoding = false
    }

    /// A few accounts that have no icon, and whose site has not been asked.
    private static func unsought(in shell: VaultController, but skipped: Set<IconSite>) -> [(
        account: Account, site: IconSite
    )] {
        let records = shell.records
        guard shell.device[.siteIcons] == "on", !records[.account].isEmpty else { return [] }
        let all = shell.accountIndex.accounts.lazy.compactMap { account -> (Account, IconSite)? in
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

    /// One write for each few, since every write makes a backup. Returns the sites to leave until the next unlock.
    private static func fetchMissing(in shell: VaultController, but skipped: Set<IconSite>) async -> Set<
        IconSite
    > {
        var skipped = skipped
        while case let batch = unsought(in: shell, but: skipped), !batch.isEmpty {
            var answers: [IconSite: IconClient.FetchResult] = [:]
            for site in Set(batch.map(\.site)) {
                guard !Task.isCancelled, shell.device[.siteIcons] == "on" else { return skipped }
                answers[site] = (try? await runBlocking { try IconClient.fetch(from: site) }) ?? .unreachable
            }
            guard !Task.isCancelled else { return skipped }
            // A site that does not answer is no miss: the computer may be offline.
            let saved: Void? = try? await shell.perform { [answers] session in
                try session.unlock().update { records in
                    for (account, site) in batch where answers[site] != .unreachable {
                        records.recordIconLookup(site.host, finding: answers[site]?.picture, for: account)
                    }
                }
            }
            skipped.formUnion(answers.filter { saved == nil || $0.value == .unreachable }.keys)
        }
        return skipped
    }
}
