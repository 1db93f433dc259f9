import FobText
import FobWebAuthn

extension PageRequestHandler {
    /// The frame that sent a request. These facts come from the browser, because a page could lie about them.
    package struct Frame: Sendable {
        let origin: String
        /// The origins of the enclosing frames, the top one last.
        let ancestors: [String]
        /// Whether the user has just clicked or typed in the frame.
        var isActivated: Bool
        /// Whether the frame's tab is the active one, in a window that is not minimized.
        let isInFront: Bool
        /// What the frame's Permissions Policy allows, or `nil` if that could not be found out.
        let allowedFeatures: [PermissionsPolicy.Feature]?
        /// Whether the frame's bridge can hold a request until its page is shown, or a field has the focus.
        let canWait: Bool
        private let lookUp: RelatedOriginsLookUp?

        /// A frame as release 0.1.0's extension reports it. That reads no policy, and makes no requests for Fob.
        package init(origin: String, ancestors: [String], isActivated: Bool, isInFront: Bool = true) {
            self.origin = origin
            self.ancestors = ancestors
            self.isActivated = isActivated
            self.isInFront = isInFront
            allowedFeatures = ancestors.allSatisfy { $0 == origin } ? PermissionsPolicy.Feature.allCases : nil
            canWait = false
            lookUp = nil
        }

        /// Reads a bridge's report. Chromium gives `ancestors` and `allowedFeatures`. Other browsers give `frames`,
        /// which has the origin, the header and the child's `iframe` of each document, from this one to the top.
        package init(_ report: JSON, lookUp: RelatedOriginsLookUp) {
            origin = report["origin"].string
            isActivated = report["isActivated"].isTrue
            isInFront = report["isInFront"].isTrue
            canWait = true
            self.lookUp = lookUp
            if report["allowedFeatures"].isArray {
                ancestors = report["ancestors"].items.map(\.string)
                allowedFeatures = report["allowedFeatures"].items.compactMap { .init(rawValue: $0.string) }
            } else {
                let frames = report["frames"].items
                ancestors = frames.dropFirst().map { $0["origin"].string }
                allowedFeatures = Self.allowedFeatures(of: origin, in: frames)
            }
        }

        var isCrossOrigin: Bool { ancestors.contains { $0 != origin } }

        /// Whether the policy is known, and the user can be told which page the frame is in.
        var isFullyKnown: Bool {
            let hasNamedTop = !isCrossOrigin || ancestors.last.flatMap(StrictURL.init)?.isWeb == true
            return allowedFeatures != nil && hasNamedTop
        }

        /// A frame of another origin needs a click or a key press to create a passkey.
        func isPermitted(to feature: PermissionsPolicy.Feature) -> Bool {
            let lacksGesture = feature == .create && isCrossOrigin && !isActivated
            return isFullyKnown && allowedFeatures?.contains(feature) == true && !lacksGesture
        }

        var caller: Caller {
            var caller = Caller(origin: origin, topOrigin: isCrossOrigin ? ancestors.last : nil)
            if let lookUp { caller.fetchRelatedOrigins = { lookUp.document(of: $0, until: $1) } }
            return caller
        }

        private static func allowedFeatures(of origin: String, in frames: [JSON]) -> [PermissionsPolicy
            .Feature]?
        {
            let isComplete =
                frames.first?["origin"].string == origin && frames.allSatisfy { $0["header"] != .null }
                && frames.dropFirst().allSatisfy { $0["child"] != .null }
            guard isComplete else { return nil }
            let documents = frames.map { frame in
                PermissionsPolicy.Document(
                    origin: frame["origin"].string, header: frame["header"].string,
                    child: .init(
                        allow: frame["child"]["allow"].string, source: frame["child"]["source"].string))
            }
            return PermissionsPolicy.Feature.allCases.filter { PermissionsPolicy.allows($0, in: documents) }
        }
    }
}
