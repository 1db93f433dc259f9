import FobOTP
import FobText

/// The sites on which Fob leaves passkeys to the browser.
///
/// They must be known while the vault is locked, so they are in ``DeviceState``. Only salted hashes are stored, so
/// they can be checked and removed by name, but not listed.
package struct ExcludedSites: Equatable, Sendable {
    private var salt: String
    private var hashes: [String]

    /// More would make the file too large to read.
    private static let countLimit = 1000
    private static let byteCount = 12

    fileprivate init(stored text: String) {
        let words = text.split(separator: " ").map(String.init)
        salt = words.first ?? Base64.encode(Secret.random(byteCount: Self.byteCount).revealBytes())
        hashes = Array(words.dropFirst())
    }

    fileprivate var stored: String? { hashes.isEmpty ? nil : ([salt] + hashes).joined(separator: " ") }

    package var count: Int { hashes.count }

    /// Whether the host, or a domain that it is in, is excluded.
    package func covers(host: String) -> Bool {
        !hashes.isEmpty && hashesOfDomains(of: host).contains(where: hashes.contains)
    }

    package mutating func insert(_ domain: String) throws {
        guard !covers(host: domain) else { return }
        guard count < Self.countLimit else {
            throw Failure(
                "Fob is already off for \(Self.countLimit.withThousandsSeparators) sites, the limit.")
        }
        hashes = (hashes + hashesOfDomains(of: domain).prefix(1)).sorted()
    }

    /// Removes whatever covers the host. Throws if nothing does.
    package mutating func remove(host: String) throws {
        guard covers(host: host) else {
            throw Failure("Fob is not turned off for \(host).", code: .noSingleMatch)
        }
        hashes.removeAll(where: hashesOfDomains(of: host).contains)
    }

    package mutating func removeAll() { hashes = [] }

    /// The hashes of the host and of each domain above it.
    private func hashesOfDomains(of host: String) -> [String] {
        let labels = host.lowercased().split(separator: ".")
        return labels.indices.compactMap { index in
            let domain = labels[index...].joined(separator: ".")
            let hash = try? OpenSSL.hmac(.sha256, key: Secret(salt.utf8), message: Array(domain.utf8))
            return hash.map { Base64.encode($0[0..<Self.byteCount].revealBytes()) }
        }
    }
}

extension DeviceState {
    package var excludedSites: ExcludedSites {
        get { ExcludedSites(stored: self[text: "excluded-sites"] ?? "") }
        set { self[text: "excluded-sites"] = newValue.stored }
    }

    /// Whether the browser extension handles the passkeys of a page at this host.
    package func answersPasskeyRequests(from host: String) -> Bool {
        self[.passkeys] == "on" && !excludedSites.covers(host: host)
    }
}
