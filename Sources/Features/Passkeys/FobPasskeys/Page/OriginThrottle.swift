/// Stops a site from keeping a dialog on the screen by asking again and again.
///
/// After one denial or a few aborts, the site needs a click or a key press before it may ask again.
struct OriginThrottle {
    private static let strikeLimit = 3
    /// The seconds after the last strike at which a site's strikes expire.
    private static let strikeLifetime = 10.0

    /// Only the last site to get a strike is tracked.
    private var origin = ""
    private var strikes = 0
    private var expiry = 0.0
    private let uptime: () -> Double

    init(uptime: @escaping () -> Double) { self.uptime = uptime }

    func needsGesture(_ origin: String) -> Bool { strikes(of: origin) >= Self.strikeLimit }

    mutating func recordAbort(by origin: String) { addStrikes(1, to: origin) }

    mutating func recordDenial(of origin: String) { addStrikes(Self.strikeLimit, to: origin) }

    mutating func reset() { strikes = 0 }

    private func strikes(of origin: String) -> Int {
        origin == self.origin && uptime() < expiry ? strikes : 0
    }

    private mutating func addStrikes(_ count: Int, to origin: String) {
        strikes = strikes(of: origin) + count
        self.origin = origin
        expiry = uptime() + Self.strikeLifetime
    }
}
