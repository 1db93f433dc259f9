import FobHardware
import FobLinux
import FobText
import FobUnicode

/// Which keys the user means. With nothing named it is all of them.
package struct KeySelector: Sendable {
    private let readers: [String]
    private let serials: [String]

    package init(readers: [String] = [], serials: [String] = []) {
        (self.readers, self.serials) = (readers, serials)
    }

    package var hasCriteria: Bool { !readers.isEmpty || !serials.isEmpty }

    /// At least one. A card that is no key, such as a bank's, is passed over, and any other trouble is a warning.
    /// - Parameter introducingOne: Whether to ask for its model even if it is the only key.
    package func findKeys(alwaysReadingDeviceInfo introducingOne: Bool = true, warn: (Message) -> Void) throws
        -> [SecurityKey]
    {
        func isWanted(_ reader: CardReader, by text: String) -> Bool {
            reader.name.searchFolded.contains(text.searchFolded)
        }
        var troubles: [KeyError] = []
        let all = try CardReader.all()
        let keys = all.filter { reader in
            !serials.isEmpty || readers.isEmpty || readers.contains { isWanted(reader, by: $0) }
        }
        .compactMap { reader in
            do {
                let isIntroduced = introducingOne || all.count > 1 || !serials.isEmpty
                // Longer than another program would wait for a touch.
                guard
                    let key = try withTimeout(
                        of: 20, { try SecurityKey(reader, readingDeviceInfo: isIntroduced) })
                else { throw KeyError.inUse }
                return key
            } catch {
                troubles.append(error as? KeyError ?? .malformedReply)
            }
            return nil
        }
        let named =
            readers.map { text in keys.filter { isWanted($0.reader, by: text) } }
            + serials.map { serial in keys.filter { $0.info?.serial.map(String.init) == serial } }
        guard !keys.isEmpty, !named.contains(where: \.isEmpty) else {
            if let trouble = troubles.first(where: { $0 != .noApplet })
                ?? (keys.isEmpty ? troubles.first : nil)
            {
                throw Failure(trouble)
            }
            throw Failure(
                hasCriteria
                    ? "No key has that serial number or reader. Run 'fob key info' to see those that are there."
                    : "No key was found. Plug one in, or lay it on an NFC reader. If GnuPG has taken it, run 'gpgconf --kill scdaemon'."
            )
        }
        for trouble in troubles where trouble != .noApplet && !hasCriteria {
            warn(Message(trouble.description))
        }
        return hasCriteria ? keys.filter { key in named.joined().contains { $0.reader == key.reader } } : keys
    }
}
