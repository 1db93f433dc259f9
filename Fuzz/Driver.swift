import FobLinux
import FobText
import Glibc

// libFuzzer's entry points: FOB_FUZZ=TARGET fuzz FOLDER [FLAG...]. With no target it lists them.

@_cdecl("LLVMFuzzerInitialize")
public func writeSeeds(_: UnsafeMutableRawPointer?, _: UnsafeMutableRawPointer?) -> Int32 {
    guard let chosen = Target.chosen, let folder = CommandLine.arguments.dropFirst().first.map(Path.init)
    else {
        print(Target.all.map { $0.name }.joined(separator: " "))
        exit(0)
    }
    do {
        try folder.makeFolder()
        for (number, seed) in try chosen.seeds().enumerated() {
            // A first seed that is refused would leave most of its parser out of reach.
            if number == 0 { try chosen.parse(seed) }
            try (folder / "seed-\(number)").replace(with: seed)
        }
    } catch {
        fatalError("A seed failed: \(error)")
    }
    return 0
}

/// Any error is fine. What is sought is a trap, a hang or a bad access.
@_cdecl("LLVMFuzzerTestOneInput")
public func parse(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
    try? Target.chosen?.parse(Array(UnsafeBufferPointer(start: start, count: count)))
    return 0
}
