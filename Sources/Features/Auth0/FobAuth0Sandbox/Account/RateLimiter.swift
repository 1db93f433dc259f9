import FobHTTPServer
import FobLinux

/// Auth0's limits on one user's requests in a minute.
struct RateLimiter {
    /// The kinds of request that are counted separately.
    private enum Bucket {
        case read
        case filteredRead
        case write
    }

    private let plan: Sandbox.Plan
    private var windows: [Bucket: (start: UnixTime, count: Int)] = [:]

    private static let windowSeconds: UInt64 = 60

    init(plan: Sandbox.Plan) { self.plan = plan }

    /// Counts a request. Returns whether it is within the limit, and the headers that report the limit.
    mutating func count(_ request: Request) -> (isAllowed: Bool, headers: [String: String]) {
        let bucket = Self.bucket(of: request)
        let now = WallClock.system.now
        var window = (start: now, count: 0)
        if let current = windows[bucket], (current.start..<current.start + Self.windowSeconds).contains(now) {
            window = current
        }
        window.count += 1
        windows[bucket] = window

        let limit = limit(of: bucket)
        let end = window.start + Self.windowSeconds
        let isAllowed = window.count <= limit
        var headers = [
            "x-ratelimit-limit": "\(limit)",
            "x-ratelimit-remaining": "\(max(0, limit - window.count))",
            "x-ratelimit-reset": "\(end)",
        ]
        if !isAllowed { headers["retry-after"] = "\(end - now)" }
        return (isAllowed, headers)
    }

    private static func bucket(of request: Request) -> Bucket {
        guard request.method == "GET" else { return .write }
        return request.query["type"] == nil ? .read : .filteredRead
    }

    private func limit(of bucket: Bucket) -> Int {
        switch plan {
        case .free: bucket == .filteredRead ? 5 : 2
        case .paid: bucket == .filteredRead ? 10 : 5
        case .unlimited: 1_000_000
        }
    }
}
