/// The usage log is a small encrypted file on this device, named `ledger`, for records that change at every
/// use.
///
/// Rewriting a large vault at every use would be slow. Nothing depends on the log, so a missing or damaged
/// one reads as empty.
extension Vault {
    package var usageLog: Records { localRecords(inFile: "ledger") }

    package func updateUsageLog(_ change: (inout Records) throws -> Void) throws {
        try updateLocalRecords(inFile: "ledger", change)
    }
}
