import FobLinux
import FobOTP
import FobVault
import FobWebAuthn
import FoundationEssentials

extension Vault {
    /// Follows a site's signal. It moves passkeys into the trash or out of it, or renames them, and erases nothing.
    ///
    /// - Parameter informedAt: When the page last heard from its server. Its list cannot have a passkey that was made
    ///   since then, in another tab or on another computer.
    package func follow(_ signal: CredentialSignal, informedAt: UnixTime) throws {
        // Sites send signals at every sign-in, and nearly all of them change nothing. Those need no write.
        let rpID = Secret(signal.relyingPartyID.utf8)
        var preview = try records { _, searchKey in searchKey == rpID }
        let now = store.clock.now
        guard preview.follow(signal, informedAt: informedAt, at: now) else { return }
        _ = try update { $0.follow(signal, informedAt: informedAt, at: now) }
    }
}

extension Records {
    /// Returns whether anything changed.
    fileprivate mutating func follow(_ signal: CredentialSignal, informedAt: UnixTime, at time: UnixTime)
        -> Bool
    {
        let sitePasskeys = allPasskeys.filter { $0.rpID == signal.relyingPartyID }
        /// An imported passkey may lack a user handle, and then belongs to no account.
        func passkeys(of userHandle: Data) -> [Passkey] {
            userHandle.isEmpty ? [] : sitePasskeys.filter { Data($0.userHandle) == userHandle }
        }

        switch signal.report {
        case .unknownCredential(let id):
            let unknown = sitePasskeys.filter { Data($0.credentialID) == id }
            return trashUnlessRestored(unknown, fallingBackOn: sitePasskeys, at: time)
        case .acceptedCredentials(let userHandle, let ids):
            let account = passkeys(of: userHandle)
            let listed = account.filter { ids.contains(Data($0.credentialID)) }
            let accepted = listed.filter(\.isTrashedBySite)
            for passkey in accepted { untrashForSite(passkey) }
            // WebAuthn applies the list only to discoverable credentials. A site may list its second factors apart.
            let omitted = account.filter {
                !ids.contains(Data($0.credentialID)) && $0.isDiscoverable && $0.addedAt ?? 0 <= informedAt
            }
            return trashUnlessRestored(omitted, fallingBackOn: listed, at: time) || !accepted.isEmpty
        case .userDetails(let user):
            let outdated = passkeys(of: user.id).filter {
                ($0.userName, $0.displayName) != (user.name, user.displayName)
            }
            for passkey in outdated { rename(passkey, userName: user.name, displayName: user.displayName) }
            return !outdated.isEmpty
        }
    }

    /// A user who has restored a passkey after a signal has overruled the site.
    ///
    /// A site also disowns a passkey whose registration failed. The one that it replaced is then the one that works,
    /// so it comes back if it is among `others`.
    private mutating func trashUnlessRestored(
        _ passkeys: [Passkey], fallingBackOn others: [Passkey], at time: UnixTime
    ) -> Bool {
        let unwanted = passkeys.filter { $0.trashedAt == nil && !wasRestoredAfterSignal($0) }
        for passkey in unwanted {
            trashForSite(passkey, at: time)
            for earlier in others where earlier.wasReplaced(by: passkey) { untrashForSite(earlier) }
        }
        return !unwanted.isEmpty
    }
}

extension Passkey {
    /// A registration moves the account's earlier passkey to the trash at the very time that it adds the new one.
    fileprivate func wasReplaced(by later: Passkey) -> Bool {
        trashedAt != nil && trashedAt == later.addedAt && userHandle == later.userHandle && !isTrashedBySite
    }
}
