import FobCrypto
import FobLinux
import FobOTP
import FobText

extension Records {
    /// With those in the trash, by site and name.
    package var allPasskeys: [Passkey] {
        unpurged(.passkey).compactMap(Passkey.init).sorted {
            ($0.rpID, $0.name, $0.id) < ($1.rpID, $1.name, $1.id)
        }
    }

    package var passkeys: [Passkey] { allPasskeys.filter { $0.trashedAt == nil } }

    /// Adds one that a site has just asked for. A discoverable one sends its user's former ones to the trash, and returns those.
    @discardableResult package mutating func register(_ passkey: Passkey, at time: UnixTime) throws
        -> [Passkey]
    {
        let former = passkeys.filter {
            passkey.isDiscoverable && $0.isDiscoverable && $0.rpID == passkey.rpID
                && $0.userHandle == passkey.userHandle
        }
        for old in former { trash(old, at: time) }
        _ = try importPasskeys([passkey], at: time)
        return former
    }

    /// Adds those that are new, and replaces nothing. One that is there gains a higher counter or a PRF secret.
    package mutating func importPasskeys(_ passkeys: [Passkey], at time: UnixTime) throws -> [ImportResult] {
        let arrivals = try passkeys.map { passkey -> ImportResult in
            let id = try recordID(for: passkey)
            guard let known = Passkey(id: id, record: self[.passkey, id]) else {
                var passkey = passkey
                passkey.addedAt = passkey.addedAt ?? time
                self[.passkey, id] = passkey.record
                self[.passkey, id][flag: Self.importPrefix + RecordID.random().short] = true
                return .added(id)
            }
            self[.passkey, id][counter: "counter"] = passkey.counter
            self[.passkey, id]["prf"] = known.prfSecret ?? passkey.prfSecret
            self[.passkey, id]["prf unverified"] = known.unverifiedPRFSecret ?? passkey.unverifiedPRFSecret
            if self[.passkey, id].isUndoneImport {
                untrash(known)
                return .added(id)
            }
            return known.trashedAt == nil ? .alreadyThere(id) : .inTrash(id)
        }
        guard passkeys.isEmpty || unpurged(.passkey).count <= Passkey.countLimit else {
            throw Failure(
                "A vault holds at most \(Passkey.countLimit.withThousandsSeparators) passkeys, with the trash. Purge some first.",
                code: .limitExceeded
            )
        }
        return arrivals
    }

    package mutating func trash(_ passkey: Passkey, at time: UnixTime) {
        self[.passkey, passkey.id].trashedAt = time
    }

    package mutating func untrash(_ passkey: Passkey) { self[.passkey, passkey.id].trashedAt = nil }

    /// Erases those of `doomed` that are still in the trash, and returns them.
    package mutating func purge(_ doomed: [Passkey]) -> [Passkey] {
        let purged = doomed.filter { self[.passkey, $0.id].trashedAt != nil }
        for passkey in purged {
            let imports = self[.passkey, passkey.id].members(Self.importPrefix)
            self[.passkey, passkey.id].purge(leaving: Secret(imports.joined(separator: " ").utf8))
        }
        return purged
    }

    /// Each import of a passkey gives the same id, so it also leaves a mark of its own, which a purge lists.
    private static let importPrefix = "import:"

    /// Whether `record` comes from an import that its purge knew nothing of, and so is not meant by it.
    func missedAnImport(of record: Record, id: RecordID) -> Bool {
        // Release 0.1.0 lists none.
        guard let listed = self[.passkey, id].tombstone?.revealText().nonBlank else { return false }
        return !Set(listed.split(separator: " ").map(String.init))
            .isSuperset(of: record.members(Self.importPrefix))
    }

    /// For an import whose file did not say what the site was told.
    package mutating func setBackupFlags(of passkey: Passkey, to isOn: Bool) {
        for flag in ["be", "bs"] { self[.passkey, passkey.id][flag: flag] = isOn }
    }

    /// The counter to sign with next.
    package mutating func advanceCounter(of passkey: Passkey) -> UInt64 {
        self[.passkey, passkey.id][counter: "counter"] = self[.passkey, passkey.id][counter: "counter"]
            .addingSaturating(1)
        return self[.passkey, passkey.id][counter: "counter"]
    }

    /// It follows from the credential, so one import on two computers makes one record. A purged id is passed over.
    private func recordID(for passkey: Passkey) throws -> RecordID {
        let name = try Secret.build { name in
            name.append(sized: passkey.rpID)
            for part in try [passkey.credentialID] + passkey.key.publicComponents() {
                name.append(sized: Secret(part))
            }
        }
        var id = RecordID(derivedFrom: name.revealBytes())
        while self[.passkey, id].isPurged { id = id.next }
        return id
    }
}

extension Vault {
    /// It decodes no other site's, so it is quick however many there are.
    package func passkeys(of rpID: String) throws -> [Passkey] {
        let wanted = Secret(rpID.utf8)
        return try records { _, searchKey in searchKey == wanted }.passkeys.filter { $0.rpID == rpID }
    }
}
