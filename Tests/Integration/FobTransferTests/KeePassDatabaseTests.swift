import FobLinux
import FobOTP
import FobTestSupport
import FobText
import FobVault
import Testing

@testable import FobTransfer

private let password = "pässword"
private let now: UnixTime = 1_800_000_000

extension KeePassDatabase {
    fileprivate init(cost: Cost = .lowest) throws {
        try self.init(name: "Fob", password: Secret(password.utf8), cost: cost, at: now)
    }

    fileprivate init(_ bytes: [UInt8]) throws {
        try self.init(bytes, named: "phone.kdbx", password: Secret(password.utf8))
    }

    fileprivate func reopened() throws -> KeePassDatabase { try KeePassDatabase(bytes()) }

    fileprivate mutating func addGroup(named name: String, in parent: RecordID) -> RecordID {
        let id = RecordID.random()
        groups.append(Group(id: id, parent: parent, element: Self.groupElement(id, named: name, at: now)))
        return id
    }

    @discardableResult
    fileprivate mutating func add(_ title: String, to group: RecordID? = nil) -> Entry {
        var entry = Entry(id: .random(), group: group ?? rootGroup, at: now)
        entry["Title"] = title
        put(entry)
        return entry
    }

    fileprivate func entry(titled title: String) throws -> Entry {
        try #require(entries.first { $0["Title"] == title })
    }

    /// A file with this XML, as only a faulty or unusual app would write it.
    fileprivate func bytes(withXML xml: String, innerFields: [KDBXField] = []) throws -> [UInt8] {
        let payload = KDBXPayload(document: try XMLElement.parse(Array(xml.utf8)), innerFields: innerFields)
        return try KDBX.bytes(of: payload, header: header, derivedKey: derivedKey.revealBytes())
    }
}

/// Fob's KDBX 4 files beside KeePassXC and pykeepass.
struct KeePassDatabasePeerTests {
    private let scratch: ScratchFolder

    init() throws { scratch = try ScratchFolder() }

    @discardableResult
    private func keePassXC(_ command: String, _ file: Path, _ arguments: String...) throws -> String {
        let result = try run(["keepassxc-cli", command, "-q", "\(file)"] + arguments, input: password + "\n")
        try #require(result.status == 0, "\(result.errors)")
        #expect(result.errors == "", "KeePassXC warns of whatever it finds odd")
        return result.text
    }

    /// A file of Fob's that pykeepass has filled with things that Fob does not know.
    private func filledFile(cipher: String = "aes256", derivation: String = "argon2id") throws -> Path {
        let file = try scratch.file("filled.kdbx", bytes: KeePassDatabase().bytes())
        try output(of: peersPython, "-B", peer("keepass_database.py"), "fill", "\(file)", cipher, derivation)
        return file
    }

    private func dumps(_ first: Path, _ second: Path) throws -> [String] {
        try output(of: peersPython, "-B", peer("keepass_database.py"), "dump", "\(first)", "\(second)")
            .split(separator: "\u{C}").map(\.trimmed)
    }

    @Test(arguments: [("aes256", "argon2id"), ("chacha20", "argon2"), ("twofish", "aeskdf")])
    func writingLosesNothing(cipher: String, derivation: String) throws {
        let original = try filledFile(cipher: cipher, derivation: derivation)
        let copy = try scratch.file("copy.kdbx", bytes: KeePassDatabase(original.bytes()).bytes())
        let dumps = try dumps(original, copy)
        try #require(dumps.count == 2)
        #expect(dumps[0] == dumps[1])
        #expect(dumps[1].hasPrefix("4 1 \(cipher)"))
        for part in [
            "old password", "hidden", "00" + RadixCodec.hex.encode("a scan".utf8), "x01\\x00\\x00\\x00v",
        ] {
            #expect(dumps[1].contains(part), "\(part)")
        }
    }

    @Test func anEntryFromAnotherCopyKeepsItsAttachmentsGroupsAndIcon() throws {
        var other = try KeePassDatabase(filledFile().bytes())
        var bank = try other.entry(titled: "Bank")
        let old = try other.entry(titled: "Old")
        let icon = RecordID.random()
        other.addIcons([icon: [1, 2, 3], .random(): [4]])
        bank.icon = icon

        // This copy has another attachment in the position of the bank's first one.
        let attachment = "<Binary><Key>mine</Key><Value Ref='0'/></Binary>"
        var database = try KeePassDatabase(
            KeePassDatabase().bytes(
                withXML:
                    "<KeePassFile><Meta/><Root><Group><Entry>\(attachment)</Entry></Group></Root></KeePassFile>",
                innerFields: [KDBXField(id: 3, value: [1, 7])]))
        database.addGroupsAndIcons(for: [bank, old], from: other)
        database.put(bank)
        database.put(old)
        database = try database.reopened()
        #expect(database[entry: bank.id] == bank)
        let groupNames = database.lineage(of: bank.group).map { $0.element["Name"]?.text ?? "" }
        #expect(groupNames == ["Banks", "Home", ""])
        #expect(database.iconIDs == [icon] && database[icon: icon] == [1, 2, 3])
        #expect(database.entries.filter(database.isRecycled).map(\.id) == [old.id])

        let file = try scratch.file("merged.kdbx", bytes: database.bytes())
        let result = try run(
            [
                "keepassxc-cli", "attachment-export", "-q", "--stdout", "\(file)", "Home/Banks/Bank",
                "scan.txt",
            ],
            input: password + "\n")
        #expect(result.text == "a scan")

        var withOwnBin = try KeePassDatabase()
        withOwnBin.addGroupsAndIcons(for: [old], from: other)
        #expect(withOwnBin.isRecycled(old) && withOwnBin.recycleBin != other.recycleBin)
    }

    @Test func keePassXCReadsAndEditsANewDatabase() throws {
        var database = try KeePassDatabase(cost: .phone)
        var entry = database.add("Site")
        let note = KeePassDatabase.storable(" <a> & \"b\" ]]> 🙂\r\n\u{0}\u{1B}\u{7F}\u{85}\u{FFFF}\tend \n")
        entry["Notes"] = note
        entry.set("otp", to: "otpauth://totp/Site?secret=JBSWY3DPEHPK3PXP&period=30", isProtected: true)
        entry.tags = ["a b", "c"]
        entry[customData: "Fob"] = "base"
        database.save(entry, at: now)
        database[customData: "Fob"] = "mirror"
        let recycled = database.add("Recycled")
        let deleted = database.add("Deleted")
        database.recycle(deleted.id, at: now)
        let file = try scratch.file("new.kdbx", bytes: database.bytes())

        let information = try keePassXC("db-info", file)
        #expect(information.contains("Argon2id (10 rounds, 24576 KB)") && information.contains("AES 256"))
        try keePassXC("edit", file, "Site", "--username", "me")
        try keePassXC("rm", file, "Recycled")
        try keePassXC("rm", file, "Recycle Bin/Deleted")

        let edited = try KeePassDatabase(file.bytes())
        let site = try #require(edited[entry: entry.id])
        #expect(site["UserName"] == "me" && site["Notes"] == note && site.tags == ["a b", "c"])
        #expect(site["otp"] == entry["otp"] && site.isProtected("otp"))
        #expect(site[customData: "Fob"] == "base" && edited[customData: "Fob"] == "mirror")
        #expect(site.element["Times"]?["CreationTime"]?.time == now)
        #expect(site.history.map { $0["Notes"] } == ["", note])
        #expect(edited.recycleBin == database.recycleBin)
        #expect(edited.entries.filter(edited.isRecycled).map(\.id) == [recycled.id])
        #expect(Set(edited.tombstones.keys) == [deleted.id])

        let copy = try scratch.file("copy.kdbx", bytes: edited.bytes())
        let dumps = try dumps(file, copy)
        #expect(dumps.count == 2 && dumps.first == dumps.last)
        #expect(try keePassXC("show", copy, "Site", "--attributes", "otp") == entry["otp"])
    }

    @Test func anEditWinsKeePassXCsMergeEvenIfTheClockIsBehind() throws {
        var database = try KeePassDatabase()
        var entry = database.add("Site")
        let stale = try scratch.file("stale.kdbx", bytes: database.bytes())
        entry["UserName"] = "new"
        database.save(entry, at: now - 1000)
        let fresh = try scratch.file("fresh.kdbx", bytes: database.bytes())
        try keePassXC("merge", stale, "--same-credentials", "\(fresh)")
        #expect(try keePassXC("show", stale, "Site", "--attributes", "UserName") == "new")
    }

    @Test func version3IsRefusedByName() throws {
        let file = scratch.path / "old.kdbx"
        try output(
            of: "keepassxc-cli", "db-create", "-q", "--set-password", "--decryption-time", "100", "\(file)",
            input: "\(password)\n\(password)\n")
        let failure = thrownFailure { try KeePassDatabase(file.bytes()) }
        #expect(failure?.code == .unreadableDatabase)
        #expect(failure?.description == "phone.kdbx is in the format KDBX 3, and Fob writes only KDBX 4.")
    }
}

struct KeePassDatabaseTests {
    private var database: KeePassDatabase

    init() throws { database = try KeePassDatabase() }

    @Test mutating func anyTextComesBackAsItWasStored() throws {
        var random = SeededRandom(1)
        for _ in 0..<200 {
            let text = random.awkwardText() + random.pick(["", "\r", "\r\n", "\u{0}", "\u{FFFE}", "]]>"])
            var entry = database.add(text)
            entry.set(text + "field", to: text, isProtected: true)
            entry[customData: "key" + text] = text
            entry.tags = [text, "x;" + text]
            database.put(entry)
            #expect(entry["Title"] == KeePassDatabase.storable(text))
            #expect(entry.tags.last == KeePassDatabase.storableTag("x;" + text))
        }
        #expect(try database.reopened().entries == database.entries)
        #expect(KeePassDatabase.storable("a\r\nb\rc\u{1B}\td🙂") == "a\nb\nc\td🙂")
        #expect(KeePassDatabase.storableTag(" a,b;\u{301}c ") == "a b \u{301}c")
    }

    @Test mutating func settingWhatIsThereChangesNothing() throws {
        var entry = database.add("Site\u{1B}")
        entry.tags = ["a,b"]
        entry[customData: "Fob"] = "base"
        database.put(entry)
        let before = database
        entry["Title"] = "Site\u{1B}"
        entry["Absent"] = nil
        entry.tags = ["a,b"]
        entry.icon = nil
        entry.history = []
        entry[customData: "Fob"] = "base"
        database.save(entry, at: now + 5)
        database[customData: "Absent"] = nil
        database.move(entry.id, to: database.rootGroup, at: now + 5)
        database.removeTombstones([entry.id])
        database.removeUnusedIcons(among: [.random()])
        database.addIcons([:])
        #expect(database == before)
    }

    @Test mutating func historyKeepsTheLatestVersions() throws {
        let id = database.add("0").id
        for number in 1...12 {
            var entry = try #require(database[entry: id])
            entry["Title"] = String(number)
            database.save(entry, at: now)
        }
        let entry = try #require(database.reopened()[entry: id])
        #expect(entry.history.map { $0["Title"] } == (2...11).map { String($0) })
        #expect(entry.history.allSatisfy { $0.history.isEmpty })
        #expect(entry.modified == now + 12)
    }

    @Test mutating func deletingLeavesATombstoneThatIsLaterThanTheEntry() throws {
        let recycleBin = try #require(database.recycleBin)
        let group = database.addGroup(named: "Old", in: recycleBin)
        let deleted = database.add("Deleted")
        let nested = database.add("Nested", to: group)
        database.delete([deleted.id], at: 5)
        database = try database.reopened()
        #expect(database.tombstones == [deleted.id: now + 1])
        #expect(database.entries == [nested] && database.isRecycled(nested))
        database.removeTombstones([deleted.id])
        #expect(database.tombstones.isEmpty)
    }

    @Test mutating func anIconStaysWhileAnEarlierVersionUsesIt() throws {
        let (old, unused, foreign) = (RecordID.random(), RecordID.random(), RecordID.random())
        database.addIcons([old: [1], unused: [2], foreign: [3]])
        var entry = database.add("Site")
        entry.icon = old
        database.put(entry)
        entry.icon = nil
        database.save(entry, at: now)
        database.removeUnusedIcons(among: [old, unused])
        #expect(try database.reopened().iconIDs == [old, foreign])
    }

    @Test func oddDocumentsAreRepairedWithoutLoss() throws {
        let uuid = "<UUID>\(Base64.encode(RecordID.random().bytes))</UUID>"
        let times = "<Times><LastModificationTime>/////////38=</LastModificationTime></Times>"
        let entry = "<Entry>\(uuid)\(times)<Binary><Key>lost</Key><Value Ref='9'/></Binary></Entry>"
        let meta = "<Meta>\(uuid.replacing("UUID", with: "RecycleBinUUID"))</Meta>"
        let root = "<Group>\(uuid)\(entry)<Group>\(uuid)\(entry)<Entry/></Group></Group>"
        let bytes = try database.bytes(withXML: "<KeePassFile>\(meta)<Root>\(root)</Root></KeePassFile>")
        var odd = try KeePassDatabase(bytes)
        #expect(Set(odd.entries.map(\.id) + odd.groups.map(\.id)).count == 5)
        #expect(try odd.entries == KeePassDatabase(bytes).entries, "every computer repairs it alike")
        #expect(try odd.reopened().entries == odd.entries)
        #expect(!odd.entries.contains(where: odd.isRecycled), "the root is never the recycle bin")
        var first = odd.entries[0]
        first["Title"] = "After the last time that KeePass knows"
        odd.save(first, at: .max)
        #expect(odd.entries[0].modified == 253_402_300_799)

        let twoRoots = try database.bytes(withXML: "<KeePassFile><Root><Group/><Group/></Root></KeePassFile>")
        #expect(thrownFailure { try KeePassDatabase(twoRoots) }?.code == .unreadableDatabase)
    }

    @Test mutating func aProtectedValueThatIsNotTextKeepsItsBytes() throws {
        var entry = database.add("Site")
        entry.element.children.append(
            XMLElement(name: "Future", attributes: ["Protected": "True"], binary: [0xFF, 0, 0xC0]))
        database.put(entry)
        #expect(
            try database.reopened().reopened().entries.first?.element["Future"]?.binary == [0xFF, 0, 0xC0])
    }

    @Test mutating func aFileThatFobCouldNotReadIsNotWritten() throws {
        var group = database.rootGroup
        for _ in 0..<58 { group = database.addGroup(named: "Deeper", in: group) }
        var entry = database.add("Site", to: group)
        #expect(try database.reopened().entries == [entry])
        entry["Title"] = "Its history is nested deeper"
        database.save(entry, at: now)
        #expect(thrownFailure { try database.bytes() }?.description.contains("nested too deeply") == true)
    }

    @Test mutating func aFileOfSeveralBlocksOpens() throws {
        let id = RecordID.random()
        let noise = try #require(
            Cipher.chaCha20(
                Array(repeating: 0, count: 3 << 19), key: .random(count: 32), nonce: .random(count: 12)))
        database.addIcons([id: noise])
        let bytes = try database.bytes()
        #expect(bytes.count > 1 << 20)
        #expect(try KeePassDatabase(bytes).meta == database.meta)
    }

    @Test func noTwoWritesShareAKeyAndEveryDamageIsNoticed() throws {
        let bytes = try database.bytes()
        let (first, second) = (try KDBX(bytes).header, try KDBX(database.bytes()).header)
        #expect(first[.masterSeed] != second[.masterSeed] && first[.iv] != second[.iv])

        let headerMAC = first.bytes.count + 32..<first.bytes.count + 64
        for offset in bytes.indices {
            let cut = thrownFailure { try KeePassDatabase(Array(bytes[..<offset])) }
            #expect(cut?.description == (offset == 0 ? "phone.kdbx is empty." : "phone.kdbx is cut short."))
            var damaged = bytes
            damaged[offset] ^= 0x10
            // Nothing tells a damaged HMAC of the header from a wrong password.
            let expected: Failure.Code =
                headerMAC.contains(offset) ? .wrongDatabasePassword : .unreadableDatabase
            #expect(thrownFailure { try KeePassDatabase(damaged) }?.code == expected, "at \(offset)")
        }
        let text = thrownFailure { try KeePassDatabase(Array("some text".utf8)) }
        #expect(text?.description == "phone.kdbx is not a KeePass database.")
    }

    @Test mutating func aNewPasswordReplacesTheOld() throws {
        let entry = database.add("Site")
        let salt = database.header[.derivationParameters]
        try database.changePassword(to: Secret("new".utf8), at: now)
        #expect(database.header[.derivationParameters] != salt)
        #expect(thrownFailure { try database.reopened() }?.code == .wrongDatabasePassword)
        #expect(
            try KeePassDatabase(database.bytes(), named: "", password: Secret("new".utf8)).entries == [entry])
    }
}
