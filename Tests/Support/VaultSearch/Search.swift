import FobLinux
import FobTestSupport

/// Tries orders of events, and prints the first that breaks each rule in each way.
struct Search {
    let bench: Workbench
    /// Each element names a rule and the kind of event that broke it.
    private(set) var reportedViolations: Set<String> = []

    /// Tries every order of events on two computers, shortest first. Of the worlds with the same signature,
    /// only one is explored further.
    ///
    /// - Parameter kinds: The kinds of event to try, or all if it is empty.
    mutating func tryEveryOrder(of kinds: [String], toDepth maximumDepth: Int, seconds: Double) throws {
        let deadline = WallClock.uptime + seconds
        var start = try World(computerCount: 2, seed: 0, on: bench)
        var seen: Set = [start.signature()]
        // Storing histories and replaying them takes far less memory than storing worlds.
        var histories: [[Event]] = [[]]
        for depth in 1...maximumDepth {
            var longer: [[Event]] = []
            for (index, history) in histories.enumerated() {
                guard WallClock.uptime < deadline else {
                    print(
                        "Depth \(depth): \(longer.count) new states, with \(index * 100 / histories.count)% tried."
                    )
                    return
                }
                var world = start
                for event in history { try world.apply(event) }
                for event in world.possibleEvents() where kinds.isEmpty || kinds.contains(event.kind) {
                    var next = world
                    try next.apply(event)
                    report(next, after: event.kind)
                    guard seen.insert(next.signature()).inserted else { continue }
                    longer.append(next.history)
                    try next.checkConvergence()
                    report(next, after: "convergence")
                }
            }
            print("Depth \(depth): \(longer.count) new states.")
            histories = longer
        }
    }

    /// Tries random events on five computers, and prints a checksum of all their files. The seed fixes that
    /// checksum.
    mutating func tryRandomOrder(seed: Int, length: Int) throws {
        let start = try World(computerCount: 5, seed: seed, on: bench)
        var world = start
        var random = SeededRandom(seed)
        for _ in 0..<length {
            let event = world.randomEvent(using: &random)
            try world.apply(event)
            try reportShortened(world, from: start, after: event.kind)
        }
        try world.checkConvergence()
        try reportShortened(world, from: start, after: "convergence")
        let files = world.computers.flatMap { $0.files(in: "home") + $0.files(in: "sync") }
        let checksum = String(Randomness.checksum(of: files.flatMap(\.bytes)), radix: 16)
        print(
            "Seed \(seed): \(length) events, \(world.keys.count) keys, \(world.added.count) accounts, checksum \(checksum)."
        )
    }

    /// Reports a violation, after removing every event that is not needed to cause it.
    private mutating func reportShortened(_ world: World, from start: World, after kind: String) throws {
        guard
            let rule = world.violations.first(where: { !reportedViolations.contains("\($0.rule) \(kind)") })?
                .rule
        else {
            return
        }
        var shortest = world
        for count in [16, 4, 1, 1] {
            for end in stride(from: shortest.history.count, to: 0, by: -count) {
                var trial = start
                for event in shortest.history.prefix(max(0, end - count)) + shortest.history.dropFirst(end) {
                    try trial.apply(event)
                }
                if kind == "convergence" { try trial.checkConvergence() }
                if trial.violations.contains(where: { $0.rule == rule }) { shortest = trial }
            }
        }
        report(shortest, after: kind)
    }

    private mutating func report(_ world: World, after kind: String) {
        for violation in world.violations
        where reportedViolations.insert("\(violation.rule) \(kind)").inserted {
            print("BROKEN after \(kind): \(violation.rule.rawValue): \(violation.detail)")
            print("    " + world.history.map(\.description).joined(separator: "; "))
        }
    }

    /// This is unbuffered, so that a long search shows its progress.
    private func print(_ line: String) { try? FileDescriptor.standardOutput.write(line + "\n") }
}
