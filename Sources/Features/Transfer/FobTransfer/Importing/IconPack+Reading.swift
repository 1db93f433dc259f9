import FobIcons
import FobLinux
import FobText

/// Reads Aegis's icon packs: a ZIP file with pictures, and `pack.json`, which lists the issuers of each.
extension IconPack.Contents {
    private static let iconCountLimit = 20_000

    /// Returns `nil` if `path` is not an icon pack. No picture is decoded here.
    package init?(readingIfIconPack path: Path) throws {
        // A pipe can be read only once, and must be left for the importer.
        guard path.status?.isFile == true, (try? path.open().read(count: 2)) == Array("PK".utf8) else {
            return nil
        }
        guard let file = try? ImportFile(path: path), let definitionFile = file.iconPackDefinition else {
            return nil
        }
        do {
            try self.init(file, definitionFile: definitionFile, at: path)
        } catch let error as ImportFileError {
            throw Failure(error.message(forFile: path.name))
        }
    }

    private init(_ file: ImportFile, definitionFile: Archive.Member, at path: Path) throws {
        let text = try Archive.extract(
            [definitionFile.name], fromZIP: file.bytes, skippingLargerThan: 16 << 20
        ).values.first
        guard let definition = text.flatMap({ try? JSON(parsing: $0) }), definition.has("icons") else {
            throw Failure(
                "\(path.name) is not an icon pack that Fob can read, because its pack.json is damaged.")
        }
        let entries = definition["icons"].items
        guard entries.count <= Self.iconCountLimit else {
            throw Failure(
                "\(path.name) has too many icons. The limit is \(Self.iconCountLimit.withThousandsSeparators)."
            )
        }
        // Names are relative to pack.json, which is in a folder if the pack was zipped again.
        let folder = String(definitionFile.name.dropLast("pack.json".count))
        let pictures = try Archive.extract(
            Set(entries.map { folder + $0["filename"].string }), fromZIP: file.bytes,
            skippingLargerThan: IconPack.pictureSizeLimit)
        let icons = entries.compactMap { entry in
            pictures[folder + entry["filename"].string].map { picture in
                let stem = Path(entry["filename"].string).name.split(separator: ".").dropLast().joined(
                    separator: ".")
                return IconPack.Icon(
                    name: entry["name"].string.nonBlank ?? stem, issuers: entry["issuer"].items.map(\.string),
                    picture: picture)
            }
        }
        guard !icons.isEmpty else { throw Failure("\(path.name) has none of the icons that it lists.") }
        guard icons.reduce(0, { $0 + $1.size }) <= IconPack.sizeLimit else {
            throw Failure(
                "The icons in \(path.name) take more than \(ByteSize.formatted(IconPack.sizeLimit)), the limit."
            )
        }
        self.init(name: String((definition["name"].string.nonBlank ?? path.name).prefix(100)), icons: icons)
    }
}

extension ImportFile {
    var iconPackDefinition: Archive.Member? { zipMember { $0 == "pack.json" } }
}
