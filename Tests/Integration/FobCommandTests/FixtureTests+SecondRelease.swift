import FobLinux
import FobOTP
import FobSession
import FobTestSupport
import FobVault
import Testing

extension FixtureTests {
    /// `Fixtures/0.2.0` is a home with its sync folder, its mirror and a watched folder. The programs of 0.2.0 made
    /// it in /srv, without a machine id. The YubiKey, the desktop portal and the Auth0 tenant were simulated.
    struct SecondRelease {
        static let recoveryCode = "6KKA-KEBJ-QS1C-3CGY-M353-3SRN-X6M4-A64P"

        let user: User
        let vault: Vault

        init() throws {
            user = try User()
            try output(of: "cp", "-r", "\(fixtures)/0.2.0/.", "\(user.scratch.path)")
            let store = VaultStore(folder: user.home) { Issue.record("\($0)") }
            let key = try store.read(.header).header.dataKey(
                recoveryCode: RecoveryCode(typed: Self.recoveryCode))
            vault = Vault(store: store, key: try #require(key))
        }

        /// Runs `fob` where the fixture was made, because some records belong to a home, a file or a folder by its path.
        @discardableResult
        func fob(_ arguments: String..., input: String = "") throws -> ProcessResult {
            let script = """
                { [ ! -e /etc/machine-id ] || mount --bind /dev/null /etc/machine-id; } &&
                mount --bind "$TMPDIR" /srv && FOB_HOME=/srv/home exec "$@"
                """
            let wrapper = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]
            let result = try user.start(arguments, input: input, under: wrapper).wait()
            try #require(result.status == 0, "\(arguments): \(result.errors)")
            return result
        }

        func listed(_ field: String, by command: String) throws -> [String] {
            try fob(command, "--json").json(as: [[String: Any]].self).map { "\($0[field] ?? "")" }
        }

        @Test(arguments: [User.passphrase, recoveryCode])
        func theReaderOpensIt(secret: String) throws {
            let command = ["\(repository)/tools/read_vault.py", "\(user.vault)"]
            let accounts: [[String: Any]] = try run(
                command + (secret == User.passphrase ? [] : ["--recovery-code"]), input: secret
            ).json()
            #expect(
                accounts.map { "\($0["issuer"] ?? "") \($0["secret"] ?? "on a key")" } == [
                    "VPN \(User.secret)", "GitHub I5UXISDVMIQSCIJB", "Trashed KRZGC43IMVSCCIJB",
                    "Lucky NR2WG23ZFUYDAMBQGAYDAMBQGM3TAOJZ", "Pictured KBUWG5DVOJSWIIJB",
                    "Google I5XW6Z3MMUQSCIJB", "Watched K5QXIY3IMVSCCIJB", "Phone KBUG63TFEEQSCIJB",
                    "Moved on a key",
                ])
            #expect(accounts.compactMap { $0["counter"] as? Int } == [2])
            #expect(
                accounts.flatMap { $0["sites"] as? [String] ?? [] } == [
                    "github.com", "ssh://git@bastion.example",
                ])
            let backupCodes = accounts.flatMap { $0["backup_codes"] as? [[String: Any]] ?? [] }
            #expect(
                backupCodes.map { "\($0["code"] ?? "") \($0["used"] as? Bool == true)" } == [
                    "aaaa-1111 true", "bbbb-2222 false", "cccc-3333 true", "dddd-4444 false",
                ])
        }

        @Test func itsAccountsAndPasskeyWork() throws {
            let request =
                "fob://x-callback-url/fetch-code?client_id=0f8fad5b-d9cb-469f-a165-70867728950e&client_app=Tunnel"
                + "&x-success=vpn:done&client_secret=WsPfOuJzM0hbDOCaWzP-35qYOlHJzu6kRpASs2dQDKs"
            #expect(try fob("open", request, "--print").text == "vpn:done?code=359152")
            #expect(try listed("uses", by: "clients") == ["3"])
            #expect(try fob("backup-codes", "use", "GitHub").text == "bbbb-2222")
            #expect(try fob("backup-codes", "use", "Moved").text == "dddd-4444")
            #expect(try listed("issuer", by: "trash") == ["Trashed"])

            let options =
                #"{"challenge": "AA", "extensions": {"prf": {"eval": {"first": "AA"}}, "largeBlob": {"read": true}}}"#
            let credential = try fob(
                "passkey", "get", "--origin", "https://example.org", "--yes", input: options)
            let signature =
                "_aQYF5UFutIezA7DhEf4BjeIIbALUUiJw8Aue2KvCYBVfLvg821iwyOw9MnF94YKQhp2cj4CZ2TDgdEu7BZaAw"
            for part in [signature, "kqS3YQDjKqd5FwErDRutyc_ghuzmhKKB8jFu4ITphGQ", #""blob": "YmxvYg""#] {
                #expect(credential.text.contains(part))
            }
        }

        @Test func itsSettingsAndHistoriesHold() throws {
            #expect(try fob("pin", "--json").text.contains(#""reopen_seconds": 3600"#))
            #expect(try fob("config", "sort").text == "name")
            #expect(try fob("auth0", "recovery-codes").text.contains("T4KAPH3P6VEFPZ5IGCS2NNNB"))
            #expect(try listed("user", by: "auth0") == ["sandbox@example.com"])
            let newLinks = try fob("export", "--format", "uris", "--new").text.split(separator: "\n")
            #expect(
                newLinks.map { $0.prefix { $0 != "?" } } == [
                    "otpauth://totp/Watched:me", "otpauth://totp/Phone:me",
                ])
            let lastPart =
                "otpauth-migration://offline?data=Ch4KCkdvb2dsZSEhISESAm1lGgZHb29nbGUgASgBMAIQARgCIAEoBw%3D%3D"
            #expect(try !fob("import", "-", "--yes", input: lastPart).errors.contains("is missing"))
        }

        /// KeePassXC changed a name in the mirror after Fob's last round.
        @Test func itCarriesOnWithItsPhoneAndItsOtherComputer() throws {
            let syncFiles = try (user.scratch.path / "sync").children().map(\.name).sorted()
            #expect(try fob("mirror", "status", "--json").text.contains(#"["Added Phone (me)."]"#))
            let backup = "\(user.scratch.path)/aegis/aegis-backup-20270102-120000.json"
            try output(
                of: "/usr/bin/python3", "\(repository)/Tests/Support/Peers/write_phone_backup.py", backup,
                "aegis password", "otpauth://totp/Later:me?secret=JBSWY3DPEHPK3PXP")
            try fob("mirror")
            #expect(
                try vault.records().accounts.active.map(\.label) == [
                    "VPN (me)", "GitHub (renamed on the phone)", "Lucky (me)", "Pictured (me)", "Google (me)",
                    "Watched (me)", "Phone (me)", "Later (me)",
                ])
            #expect(
                try fob("sync").text == "Up to date with /srv/sync: 8 accounts and 1 passkey, 2 computers.")
            #expect(try (user.scratch.path / "sync").children().map(\.name).sorted() == syncFiles)
        }

        @Test func itsBackupReplacesALostVault() throws {
            let before = try vault.records()
            try user.vault.remove()
            try fob("backups", "restore", "latest")
            #expect(try vault.records().allPasskeys == before.allPasskeys)
            #expect(try vault.records().accounts.all.map(\.generator) == before.accounts.all.map(\.generator))
        }

        /// No command shows these without hardware, a desktop, or the date on which the fixture was made.
        @Test func theRestHasItsValues() throws {
            var records = try vault.records()
            func value(_ field: String, of kind: String) throws -> Secret {
                let ofKind = records.filter { $0.name == kind }.byKind.values.flatMap(\.values)
                return try #require(ofKind.compactMap { $0[field] }.first)
            }
            #expect(try value("token", of: "typing permission").revealText() == "the portal's token")
            #expect(try value("code", of: "catch").revealText() == "777777")
            #expect(try value("kind:pi", of: "lucky").revealText() == "false")
            #expect(try value("picture", of: "icon").revealBytes().starts(with: [0x89] + "PNG".utf8))
            #expect(try value("access key", of: "key password").count == 16)
            var pin = try ByteReader(value("pin", of: "quick unlock"))
            let seed = try PINDerivation(reading: &pin).seed(from: PIN(Secret("2468".utf8)))
            #expect(try seed.publicKey == pin.take(32))

            let passkey = try #require(records.passkeys.first)
            #expect("\(passkey.protection)" == "verificationRequired")
            #expect(PasskeyIndex(of: vault.store).containsAny(of: [passkey.credentialID]) == true)
            let recent = vault.recentUse.sorted(records.accounts.active, ids: \.ids)
            #expect(recent.prefix(3).map(\.issuer) == ["GitHub", "VPN", "Lucky"])
            let device = DeviceState(in: user.home)
            #expect(device[.idleTimeout] == "120")
            #expect(device.excludedSites.covers(host: "shop.example"))

            records.restorePurged(records.heldRecords)
            #expect(try records.account("Purged").generator.secret == Secret("Purged!!!!".utf8))
        }
    }
}
