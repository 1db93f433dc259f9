import FobLinux
import FobText
import FobVault

extension KeePassDatabase {
    /// An entry. It is a view of its XML, so whatever it has no property for stays as it is.
    ///
    /// Text is stored as ``KeePassDatabase/storable(_:)`` returns it. Setting the value that is there changes nothing.
    package struct Entry: Equatable, Sendable {
        /// The fields that every app expects an entry to have.
        package static let standardFields = ["Title", "UserName", "Password", "URL", "Notes"]

        package let id: RecordID
        package internal(set) var group: RecordID
        var element: XMLElement

        /// A new entry, whose standard fields are empty.
        package init(id: RecordID, group: RecordID, at now: UnixTime) {
            let children = [XMLElement("UUID", id: id), XMLElement("IconID", "0"), .times(at: now)]
            self.init(id: id, group: group, element: XMLElement("Entry", children: children))
            for name in Self.standardFields { set(name, to: "", isProtected: name == "Password") }
        }

        init(id: RecordID, group: RecordID, element: XMLElement) {
            self.id = id
            self.group = group
            self.element = element
        }

        /// Every text field, in the file's order.
        package var fields: [(name: String, value: String)] {
            element.children.compactMap {
                $0.name == "String" ? ($0.text(of: "Key") ?? "", $0.text(of: "Value") ?? "") : nil
            }
        }

        /// A text field. Setting it keeps its protection, and `nil` removes it.
        package subscript(name: String) -> String? {
            get { element.value(of: "String", key: name)?.text }
            set {
                guard let newValue else { return element.setValue(of: "String", key: name, to: nil) }
                set(name, to: newValue, isProtected: isProtected(name))
            }
        }

        /// Whether apps hide the field until the user asks to see it.
        package func isProtected(_ name: String) -> Bool {
            element.value(of: "String", key: name)?.isProtected ?? false
        }

        package mutating func set(_ name: String, to text: String, isProtected: Bool) {
            guard text != self[name] || isProtected != self.isProtected(name) else { return }
            var value = XMLElement("Value", storable(text))
            if isProtected { value.attributes["Protected"] = "True" }
            element.setValue(of: "String", key: name, to: value)
        }

        /// Tags are stored as ``KeePassDatabase/storableTag(_:)`` returns them.
        package var tags: [String] {
            get {
                (element["Tags"]?.text ?? "").unicodeScalars.split(whereSeparator: tagSeparators.contains)
                    .compactMap { String($0).trimmed.nonBlank }
            }
            set {
                let newTags = newValue.compactMap { storableTag($0).nonBlank }
                if newTags != tags { element.set(XMLElement("Tags", newTags.joined(separator: ";"))) }
            }
        }

        package var customData: [(key: String, value: String)] {
            (element["CustomData"]?.all("Item") ?? []).map {
                ($0["Key"]?.text ?? "", $0["Value"]?.text ?? "")
            }
        }

        package subscript(customData key: String) -> String? {
            get { element[customData: key] }
            set { element[customData: key] = newValue }
        }

        /// The UUID of one of the database's icons.
        package var icon: RecordID? {
            get { element["CustomIconUUID"]?.id }
            set { element["CustomIconUUID"] = newValue.map { XMLElement("CustomIconUUID", id: $0) } }
        }

        /// The icons of this entry and of its earlier versions.
        var iconsInUse: [RecordID] { ([self] + history).compactMap(\.icon) }

        package var attachmentNames: [String] { element.all("Binary").map { $0["Key"]?.text ?? "" } }

        /// When apps merge two copies of a file, the entry that was modified later wins.
        package var modified: UnixTime {
            get { element["Times"]?["LastModificationTime"]?.time ?? 0 }
            set { element.update("Times") { $0.set(XMLElement("LastModificationTime", time: newValue)) } }
        }

        /// When the entry last changed its group, as by going into the recycle bin.
        package var moved: UnixTime {
            get { element["Times"]?["LocationChanged"]?.time ?? 0 }
            set { element.update("Times") { $0.set(XMLElement("LocationChanged", time: newValue)) } }
        }

        /// The entry's earlier versions, oldest first.
        package var history: [Entry] {
            get { (element["History"]?.all("Entry") ?? []).map { Entry(id: id, group: group, element: $0) } }
            set {
                guard newValue != history else { return }
                let versions = newValue.map { version in
                    var element = version.element
                    element["History"] = nil
                    element.set(XMLElement("UUID", id: id))
                    return element
                }
                element.update("History") {
                    $0.children = $0.children.filter { $0.name != "Entry" } + versions
                }
            }
        }

        /// The same entry, history included, under another UUID.
        package func with(id newID: RecordID) -> Entry {
            var copy = Entry(id: newID, group: group, element: element)
            copy.element.set(XMLElement("UUID", id: newID))
            copy.history = history
            return copy
        }
    }
}
