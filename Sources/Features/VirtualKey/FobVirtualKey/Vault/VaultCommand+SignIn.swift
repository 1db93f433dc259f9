import FobCTAP
import FobLinux
import FobPasskeys
import FobSession
import FobVault

extension VaultCommand {
    func authorizeSignIn(to rpID: String) throws -> CeremonyConsent {
        guard let site = ClaimedParty(rpID: rpID) else { throw CTAPError.noCredentials }
        if case .approved(let consent, site.storedID) = recent.takeProbe() { return consent }

        let known = try unlockedVault()?.passkeys(of: site.storedID)
        if known?.isEmpty == true { try dialog.reportNoPasskey(for: site.party) }
        // The client has yet to say which passkeys it accepts, so it is too early to choose.
        let only = known?.count == 1 ? known : nil
        try dialog.ask(
            site.prompts.signIn(with: only ?? [], proof: known == nil ? .toUnlock : .toVerify),
            verifying: true)
        if try known == nil && approvedVault().passkeys(of: site.storedID).isEmpty {
            try dialog.reportNoPasskey(for: site.party)
        }
        return dialog.handOver(for: only)
    }

    /// The passkeys to sign with. Unless the request is a probe, there is one, which the user has agreed to.
    func passkeys(for request: AssertionRequest, consent: CeremonyConsent?) throws
        -> (passkeys: [Passkey], isVerified: Bool)
    {
        guard let site = ClaimedParty(rpID: request.rpID) else { return ([], false) }
        if request.isSilentProbe || (consent != nil && !request.needsPresence) {
            return (try probe(request, at: site, consent: consent), consent != nil || session.isUserVerified)
        }
        let consent = consentFromProbe(for: request, at: site) ?? consent
        if let consent { try dialog.resume(with: consent) }
        var passkey = try session.currentVersion(of: choosePasskey(for: request, at: site, consent: consent))
        try cancellation.throwIfCancelled()
        try session.advanceCounter(of: &passkey)
        dialog.close()
        session.syncIfChanged()
        return ([passkey], consent != nil || session.isUserVerified)
    }

    private func choosePasskey(
        for request: AssertionRequest, at site: ClaimedParty, consent: CeremonyConsent?
    ) throws -> Passkey {
        if !dialog.hasApproval, try unlockedVault() == nil {
            guard lockedVaultMayAnswer(request) else { try dialog.reportNoPasskey(for: site.party) }
            try dialog.ask(site.prompts.signIn(with: [], proof: .toUnlock), verifying: true)
        }
        let candidates = try candidates(for: request, at: site, in: approvedVault())
        guard let first = candidates.first else { try dialog.reportNoPasskey(for: site.party) }
        if dialog.hasApproval, candidates.count == 1, consent?.covers(first.credentialID) ?? true {
            return first
        }

        // Chromium sets `credProtect` unasked, so a site that wants no verification can have a passkey that needs it.
        let needsVerification =
            request.needsVerification || candidates.contains { request.isBarred(by: $0.protection) }
        // A finger or the PIN can come before the choice.
        repeat {
            let verifying = needsVerification && !dialog.hasApproval
            let option = try dialog.ask(
                site.prompts.signIn(with: candidates, proof: verifying ? .toVerify : .notNeeded),
                verifying: verifying)
            if let option, candidates.indices.contains(option) { return candidates[option] }
        } while candidates.count > 1
        return first
    }

    /// The newest first.
    private func candidates(for request: AssertionRequest, at site: ClaimedParty, in vault: Vault) throws
        -> [Passkey]
    {
        try vault.passkeys(of: site.storedID).filter { $0.answers(request) }
            .sorted { $0.addedAt ?? 0 > $1.addedAt ?? 0 }
    }

    private func lockedVaultMayAnswer(_ request: AssertionRequest) -> Bool {
        request.allowedIDs.flatMap(PasskeyIndex(of: session.store).containsAny) ?? true
    }

    // MARK: Probes

    /// Answers a client that only wants to know which passkeys are here. The signatures will show no presence.
    private func probe(_ request: AssertionRequest, at site: ClaimedParty, consent: CeremonyConsent?) throws
        -> [Passkey]
    {
        try consent?.throwIfWithdrawn()
        // Nobody could answer the request that would follow.
        guard consent != nil || environment.hasDisplay() else { return [] }
        guard let vault = try unlockedVault() else {
            guard consent == nil else { return [] }
            guard request.allowedIDs != nil, lockedVaultMayAnswer(request) else { return miss(at: site) }
            return try askEarly(request, at: site, about: nil)
        }
        let candidates = try candidates(for: request, at: site, in: vault)
        let found = candidates.filter {
            consent?.covers($0.credentialID) ?? !request.isBarred(by: $0.protection)
        }
        if found.isEmpty {
            guard consent == nil, request.allowedIDs != nil, let protected = candidates.first else {
                return miss(at: site, consent: consent)
            }
            return try askEarly(request, at: site, about: [protected])
        }
        guard recent.allowsSilentSignature() else { throw CTAPError.notAllowed }
        return found
    }

    /// Opens the ceremony's dialog during a probe for a passkey that only a verified user can reach, because "no
    /// credentials" would lose the sign-in.
    ///
    /// - Parameter known: The passkey that `credProtect` bars, or `nil` if the vault is locked.
    private func askEarly(_ request: AssertionRequest, at site: ClaimedParty, about known: [Passkey]?) throws
        -> [Passkey]
    {
        guard !recent.hasAnsweredProbe else { return [] }
        do {
            try dialog.ask(
                site.prompts.signIn(with: known ?? [], proof: known == nil ? .toUnlock : .toVerify),
                verifying: true)
        } catch CTAPError.operationDenied {
            recent.note(.declined)
            throw CTAPError.operationDenied
        }
        let found = try known ?? candidates(for: request, at: site, in: approvedVault())
        guard !found.isEmpty else { return miss(at: site) }
        recent.note(.approved(dialog.handOver(for: found), rpID: site.storedID))
        return found
    }

    private func miss(at site: ClaimedParty, consent: CeremonyConsent? = nil) -> [Passkey] {
        if !recent.hasAnsweredProbe { recent.note(.missed(site.party, consent)) }
        return []
    }

    /// The consent that the user has just given during a probe, if this request is for the passkey that was probed.
    private func consentFromProbe(for request: AssertionRequest, at site: ClaimedParty) -> CeremonyConsent? {
        guard case .approved(let consent, site.storedID) = recent.takeProbe(),
            request.allowedIDs?.contains(where: consent.covers) == true
        else { return nil }
        return consent
    }
}
