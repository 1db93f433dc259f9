import FobHardware
import FobLinux
import FobText
import FobUnicode

/// The keys that the user named, by reader or by serial number. If none is named, it selects all of them.
package struct KeySelector: Sendable {
    private let readers: [String]
    private let serials: [String]

    package init(readers: [String] = [], serials: [String] = []) {
        self.readers = readers
        self.serials = serials
    }

    package var hasCriteria: Bool { !readers.isEmpty || !serials.isEmpty }

    /// Returns at least one key, or throws.
    ///
    /// A card that is not a key, such as a bank card, is skipped. Any other card that fails gives a warning.
    ///
    /// - Parameter alwaysReadingDeviceInfo: Whether to ask a key for its model even if it is the only one.
    package func findKeys(alwaysReadingDeviceInfo: Bool = true, warn: (Message) -> Void) throws
        -> [SecurityKey]
    {
        let allReaders = try CardReader.all()
        let readsDeviceInfo = alwaysReadingDeviceInfo || allReaders.count > 1 || !serials.isEmpty
        var keys: [SecurityKey] = []
        var errors: [KeyError] = []
        for reader in allReaders where couldHoldSelectedKey(reader) {
            do {
                keys.append(try Self.open(reader, readingDeviceInfo: readsDeviceInfo))
            } catch {
                errors.append(error as? KeyError ?? .malformedReply)
            }
        }
        let keyErrors = errors.filter { $0 != .noApplet }

        let matchesOfEachCriterion =
            readers.map { text in keys.filter { Self.name(of: $0.reader, contains: text) } }
            + serials.map { serial in keys.filter { $0.info?.serial.map(String.init) == serial } }
        let isEveryCriterionMet = !matchesOfEachCriterion.contains(where: \.isEmpty)
        guard !keys.isEmpty, isEveryCriterionMet else {
            if let error = keyErrors.first { throw Failure(keyError: error) }
            if keys.isEmpty, !errors.isEmpty { throw Failure.noKeyAmongCards }
            throw notFound
        }
        guard hasCriteria else {
            for error in keyErrors { warn(Message(error.description)) }
            return keys
        }
        return keys.filter { key in matchesOfEachCriterion.joined().contains { $0.reader == key.reader } }
    }

    /// A serial number is known only once the key is open, so then every reader is tried.
    private func couldHoldSelectedKey(_ reader: CardReader) -> Bool {
        !serials.isEmpty || readers.isEmpty || readers.contains { Self.name(of: reader, contains: $0) }
    }

    private var notFound: Failure {
        hasCriteria
            ? Failure("No key has that serial number or reader.", remedy: KeyAccountRemedy.listKeys)
            : Failure(
                "No key was found.", remedy: KeyOperationRemedy.connectKey
            )
    }

    private static func name(of reader: CardReader, contains text: String) -> Bool {
        reader.name.searchFolded.contains(text.searchFolded)
    }

    private static func open(_ reader: CardReader, readingDeviceInfo: Bool) throws -> SecurityKey {
        // This is longer than another program would wait for a touch.
        let key = try withTimeout(of: 20) { try SecurityKey(reader, readingDeviceInfo: readingDeviceInfo) }
        guard let key else { throw KeyError.inUse }
        return key
    }
}
