import FobLinux
import FobOTP
import FobText
import Glibc

/// The icon pack that this computer uses. It is not in the vault, because it is large and holds nothing of the user's.
///
/// It is one file, so that it is replaced at once: a line of JSON that says where each picture is, and then the pictures.
package struct IconPack: Sendable {
    /// A pack that has been read, and not yet installed.
    package struct Contents: Sendable {
        package let name: String
        package let icons: [Icon]

        package init(name: String, icons: [Icon]) {
            self.name = name
            self.icons = icons
        }
    }

    package struct Icon: Sendable {
        let name: String
        let issuers: [String]
        let picture: [UInt8]

        package var size: Int { picture.count }

        package init(name: String, issuers: [String], picture: [UInt8]) {
            self.name = name
            self.issuers = issuers
            self.picture = picture
        }
    }

    /// Where one picture is, counted from the first.
    package struct Location: Hashable, Sendable {
        fileprivate let start: Int
        fileprivate let size: Int
    }

    package static let pictureSizeLimit = 2 << 20
    package static let sizeLimit = 128 << 20

    package let name: String
    package let iconCount: Int
    private let locations: [String: Location]
    /// The file stays open, so that the locations hold even if another program replaces it.
    private let file: FileDescriptor
    private let firstPicture: Int

    private static func path(in home: Path) -> Path { home / "icon-pack" }

    /// Returns `nil` if no pack is installed, or its file is damaged.
    package init?(in home: Path) {
        guard let file = try? Self.path(in: home).open() else { return nil }
        var start: [UInt8] = []
        var lineEnd: Int?
        while lineEnd == nil {
            guard start.count < 16 << 20, let more = try? file.readSome().revealBytes(), !more.isEmpty else {
                return nil
            }
            lineEnd = more.firstIndex(of: UInt8(ascii: "\n")).map { start.count + $0 }
            start += more
        }
        guard let lineEnd, let index = try? JSON(parsing: Array(start[..<lineEnd])) else { return nil }
        var locations: [String: Location] = [:]
        for member in index["icons"].members {
            let numbers = member.value.string.split(separator: "+").compactMap { Int($0) }
            guard numbers.count == 2, (0...Self.sizeLimit).contains(numbers[0]),
                (0...Self.pictureSizeLimit).contains(numbers[1])
            else { return nil }
            locations[member.key] = Location(start: numbers[0], size: numbers[1])
        }
        name = index["name"].string
        iconCount = Int(index["count"].string) ?? 0
        self.locations = locations
        self.file = file
        firstPicture = lineEnd + 1
    }

    /// Makes `contents` this computer's pack, in place of any other.
    package static func install(_ contents: Contents, in home: Path) throws {
        var pictures: [UInt8] = []
        var byName: [String: Location] = [:]
        var byIssuer: [String: Set<Location>] = [:]
        for icon in contents.icons {
            let location = Location(start: pictures.count, size: icon.picture.count)
            pictures += icon.picture
            let name = Brand.key(icon.name)
            byName[name] = byName[name] ?? location
            for issuer in icon.issuers { byIssuer[Brand.key(issuer), default: []].insert(location) }
        }
        // Packs list "Google" for each of Google's products. An issuer counts only if one icon claims it.
        let locations = byIssuer.compactMapValues { $0.count == 1 ? $0.first : nil }.merging(byName) { $1 }
        let index: JSON = [
            "name": contents.name, "count": contents.icons.count,
            "icons": JSON.object(locations.map { JSON.Member($0, .string("\($1.start)+\($1.size)")) }),
        ]
        // A line break inside a JSON string is escaped, so these are all mere layout.
        let line = index.text.utf8.filter { $0 != UInt8(ascii: "\n") }
        try home.makeFolder()
        try path(in: home).replace(with: Array(line) + [UInt8(ascii: "\n")] + pictures)
    }

    package static func remove(from home: Path) throws { try path(in: home).remove() }

    /// A value that changes whenever a pack is installed or removed.
    package static func version(in home: Path) -> FileStatus? { path(in: home).status }

    package func location(of brand: Brand) -> Location? { brand.keys.lazy.compactMap { locations[$0] }.first }

    /// The image file, which only ``IconClient`` may decode.
    package func picture(at location: Location) -> Secret {
        var bytes = [UInt8](repeating: 0, count: location.size)
        let count = pread(file.number, &bytes, location.size, firstPicture + location.start)
        return Secret(bytes.prefix(max(0, count)))
    }
}
