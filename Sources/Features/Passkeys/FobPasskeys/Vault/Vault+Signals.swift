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
            return trashUnlessRestored(sitePasskeys.filter { Data($0.credentialID) == id }, at: time)
        case .acceptedCredentials(let userHandle, let ids):
            let account = passkeys(of: userHandle)
            let accepted = account.filter { ids.contains(Data($0.credentialID)) && $0.isTrashedBySite }
            for passkey in accepted { untrashForSite(passkey) }
            // WebAuthn applies the list only to discoverable credentials. A site may list its second factors apart.
            let omitted = account.filter {
                !ids.contains(Data($0.credentialID)) && $0.isDiscoverable && $0.addedAt ?? 0 <= informedAt
            }
            return trashUnlessRestored(omitted, at: time) || !accepted.isEmpty
        case .userDetails(let user):
            let outdated = passkeys(of: user.id).filter {
                ($0.userName, $0.displayName) != (user.name, user.displayName)
            }
            for passkey in outdated { rename(passkey, userName: user.name, displayName: user.displayName) }
            return !outdated.isEmpty
        }
    }

    /// A user who has restored a passkey after a signal has overruled the site.
    private mutating func trashUnlessRestored(_ passkeys: [Passkey], at time: UnixTime) -> Bool {
        let unwanted = passkeys.filter { $0.trashedAt == nil && !wasRestoredAfterSignal($0) }
        for passkey in unwanted { trashForSite(passkey, at: time) }
        return !unwanted.isEmpty
    }
}
