import FobLinux
import FobText
import Glibc

let usage = """
    Checks the vault's rules after each of many orders of events. It exits with 1 if one is broken.

    vault-search FOLDER every DEPTH SECONDS [KIND…]   every order on two computers, of all kinds of event or those named
    vault-search FOLDER random LENGTH SEED…           random orders on five computers

    FOLDER is made, used and removed. In memory, as under /dev/shm, it is far quicker.
    """

func run(_ arguments: [String]) throws -> Bool {
    let numbers = arguments.dropFirst(2).compactMap { Int($0) }
    guard numbers.count >= 2, numbers[0] > 0, Path(arguments[0]).isAbsent else {
        throw Failure(Message(usage))
    }
    Randomness.install()
    var search = Search(bench: try Workbench(in: Path(arguments[0])))
    defer { try? search.bench.root.removeTree() }
    switch arguments[1] {
    case "every":
        try search.tryEveryOrder(
            of: Array(arguments.dropFirst(4)), toDepth: numbers[0], seconds: Double(numbers[1]))
    case "random":
        for seed in numbers.dropFirst() { try search.tryRandomOrder(seed: seed, length: numbers[0]) }
    default: throw Failure(Message(usage))
    }
    return search.reportedViolations.isEmpty
}

do {
    exit(try run(Array(CommandLine.arguments.dropFirst())) ? 0 : 1)
} catch {
    try FileDescriptor.standardError.write("\(error)\n")
    exit(2)
}
