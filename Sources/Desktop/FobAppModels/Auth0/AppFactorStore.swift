import FobAuth0Screens
import FobAuth0Storage
import FobHardware
import FobKeyAccounts
import FobLinux
import FobOTP
import FobSession
import FobText
import FobVault

/// Stores what the Auth0 screens enroll, in the vault or on a security key.
@MainActor struct AppFactorStore: FactorStore {
    let controller: VaultController
    let keys: SecurityKeysModel
    let login: SavedLogin

    private var usableKeys: [SecurityKey] { keys.usableSections.compactMap(\.key) }

    var locations: [StorageLocation] { [.vault] + usableKeys.map(\.storageLocation) }

    func store(_ uri: OTPAuthURI, in location: StorageLocation.ID) async throws {
        let account = AccountDetails(uri)
        switch location {
        case .vault:
            try await controller.perform { session in
                try session.unlock().update { _ = try $0.add([account], at: session.store.clock.now) }
            }
        case .securityKey:
            guard let key = usableKeys.first(where: { $0.storageLocation.id == location }) else {
                throw Failure("The security key is no longer connected. Plug it in again.")
            }
            try await controller.perform { session in
                try KeyWriter(keys: [key], needsTouch: false, asking: session.suppliedPrompter)
                    .add([account], alsoTo: nil)
            }
        }
    }

    func store(recoveryCode: String, isConfirmed: Bool) async throws {
        try await controller.perform { [login] session in
            try session.unlock().update {
                $0.save(
                    recoveryCode: recoveryCode, of: login, isConfirmed: isConfirmed,
                    at: session.store.clock.now)
            }
        }
    }
}

extension SecurityKey {
    fileprivate var storageLocation: StorageLocation {
        StorageLocation(id: .securityKey(reader: reader.name, salt: status.salt), title: "On \(label)")
    }
}
