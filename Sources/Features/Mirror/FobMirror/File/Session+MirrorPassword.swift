import FobLinux
import FobMirrorState
import FobOTP
import FobPrompts
import FobSession
import FobText
import FobTransfer
import FobVault

extension Session {
    /// Encrypts this computer's mirror with a new password, and keeps all that is in it.
    ///
    /// - Parameter given: If this is `nil`, the user is asked.
    /// - Returns: The round that comes first, while the old password still opens the conflict copies.
    package func changeMirrorPassword(to given: Secret?) throws -> MirrorReport {
        guard let location = device.mirror else { throw Failure.noMirror }
        // The file reveals secrets to whoever chooses its password.
        let vault = try authenticate().vault
        let password = try newMirrorPassword(given)
        return try store.withMirrorLock {
            defer { noteMirrorIsUpToDate() }
            let report = try MirrorRound(location, in: vault).run()
            do {
                if let problem = report.problem { throw problem }
                try vault.encrypt(location, with: password)
            } catch {
                let problem = MirrorProblem(error, file: location.file)
                throw Failure("The password was not changed. \(problem.message)", code: problem.failure.code)
            }
            vault.remember(password, of: location)
            for copy in report.status.outcome.mergedCopies {
                store.warn("\(copy) still opens with the old password. Delete it.")
            }
            return report
        }
    }

    /// Checks the password that was given, or asks for one.
    func newMirrorPassword(_ given: Secret?) throws -> Secret {
        let password = try given ?? mirrorPrompter().askNew(.mirrorPassword)
        guard !password.isEmpty else {
            throw Failure("The password cannot be empty.")
        }
        if (try? Passphrase(password))?.isShort == true {
            store.warn("That password is short, and it is all that protects the secrets in the file.")
        }
        return password
    }

    func mirrorPrompter() throws -> any Prompter {
        guard let prompter else {
            throw Failure(
                "The mirror's password is needed, and there is no terminal to ask on.", code: .nobodyToAsk,
                remedy: MirrorRemedy.givePassword)
        }
        return prompter
    }
}

extension Vault {
    fileprivate func encrypt(_ location: MirrorLocation, with password: Secret) throws {
        let file = location.file
        let changed = Failure("It changed meanwhile.", remedy: CommonRemedy.tryAgain)
        guard let bytes = try MirrorFiles.bytes(of: file), let mirror = try records().mirror(location.id)
        else { throw changed }
        var database = try KeePassDatabase(bytes, at: file, of: mirror)
        try database.changePassword(to: password, at: store.clock.now)
        guard try file.replace(bytes, with: database.bytes()) else { throw changed }
    }

    /// The file has the password by now, so a failure is only a warning. It is as if the phone had changed it.
    fileprivate func remember(_ password: Secret, of location: MirrorLocation) {
        do {
            try update { records in
                guard var mirror = records.mirror(location.id) else { return }
                mirror.password = password
                records.save(mirror)
            }
        } catch {
            return store.warn("The vault does not have the new password. Set up the mirror again. \(error)")
        }
        // This round only brings the status up to date.
        _ = try? MirrorRound(location, in: self).run()
    }
}
