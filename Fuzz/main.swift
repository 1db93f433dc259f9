import FobSupport
import Glibc

// Runs libFuzzer on one parser: fuzz TARGET FOLDER [FLAG...]. With no arguments it lists the targets.

@_silgen_name("LLVMFuzzerRunDriver")
func runDriver(
    _ count: UnsafeMutablePointer<Int32>,
    _ arguments: UnsafeMutablePointer<UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?>,
    _ test: @convention(c) (UnsafePointer<UInt8>?, Int) -> Int32
) -> Int32

guard let chosen = Target.chosen, CommandLine.arguments.count > 2 else {
    print(Target.all.map(\.name).joined(separator: " "))
    exit(0)
}
let folder = Path(CommandLine.arguments[2])
try folder.makeFolder()
for (number, seed) in try chosen.seeds().enumerated() { try (folder / "seed-\(number)").replace(with: seed) }
var (count, arguments) = (CommandLine.argc - 1, Optional(CommandLine.unsafeArgv + 1))
exit(
    runDriver(&count, &arguments) { start, count in
        // Any error is fine. What is sought is a trap, a hang or a bad access.
        try? Target.chosen?.parse(Array(UnsafeBufferPointer(start: start, count: count)))
        return 0
    })
