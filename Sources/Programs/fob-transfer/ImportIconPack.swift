import FobCommandLine
import FobCommands
import FobIcons
import FobLinux
import FobSession
import FobTerminal
import FobText
import FobTransfer
import FobVault

/// Handles `fob import` of a single file that is an icon pack. Returns false for any other import.
func importIconPack(_ context: Context) throws -> Bool {
    let arguments = context.arguments
    let hasOtherInput = [.screen, .camera, .clipboard, .importFormat].contains(where: arguments.has)
    guard arguments.operands.count == 1, !hasOtherInput,
        let pack = try IconPack.Contents(readingIfIconPack: Path(arguments.operands[0]))
    else { return false }
    let isDryRun = arguments.has(.dryRun)
    if !isDryRun { try IconPack.install(pack, in: context.session.store.folder) }
    let count = plural(
        pack.icons.count, one: "1 icon", other: "\(pack.icons.count.withThousandsSeparators) icons")
    let summary =
        isDryRun
        ? "The app would use the icon pack \(pack.name), with \(count)."
        : "The app now uses the icon pack \(pack.name), with \(count)."
    let description: JSON = ["name": pack.name, "icons": pack.icons.count]
    try context.printResult([StyledLine(summary)], json: ["icon_pack": description, "dry_run": isDryRun])
    return true
}
