import FobLinux

/// A folder that something else keeps the same on every computer. Each device writes one file there.
///
/// It may be on a network drive that hangs, so every use of it is charged to a budget.
package struct SyncFolder: Sendable {
    package let path: Path
    let budget: TimeBudget

    package init(_ path: Path, budget: TimeBudget = .unlimited) {
        self.path = path
        self.budget = budget
    }

    /// For a program that stays open, in which each request of the user's counts as a command.
    package func renewBudget() { budget.reset() }

    /// Hidden files are sync engines' unfinished ones, and other files are none of Fob's business.
    ///
    /// - Parameter vault: The vault itself, which may be a link into the folder.
    package func copies(except vault: Path? = nil) throws -> [VaultCopy] {
        try budget.spend { [path, budget] in
            let excluded = vault?.resolved
            return try path.children().filter {
                !$0.name.hasPrefix(".") && $0.name.contains(".fob") && $0.status?.isFile == true
                    && $0.resolved != excluded
            }
            .map { VaultCopy($0, budget: budget) }
        }
    }

    /// Some sync programs carry links, and one in the place of a device's file would send its writes anywhere.
    func hasLink(inPlaceOf device: RecordID) throws -> Bool {
        try budget.spend { file(of: device).isLink }
    }

    func publish(_ copy: VaultFile, as device: RecordID, key: DataKey) throws {
        try budget.spend {
            file(of: device).removeTemporaryFiles()
            try copy.write(to: file(of: device), checkingWith: key)
        }
    }

    /// The folder that `file` is one computer's file in.
    package static func containing(_ file: Path) -> SyncFolder? {
        let folder = SyncFolder(file.parent)
        return (try? folder.copies())?.contains { $0.device != nil && $0.path.name == file.name } == true
            ? folder : nil
    }

    package var hasDeviceFiles: Bool {
        (try? copies().contains { $0.device != nil && $0.header != nil }) == true
    }

    private func file(of device: RecordID) -> Path { path / "\(device).fob" }
}
