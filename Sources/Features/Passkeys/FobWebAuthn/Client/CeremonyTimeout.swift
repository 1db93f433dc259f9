/// How long a ceremony may take. A site's timeout is only a hint, which is clamped to a sensible range.
package func ceremonyTimeout(requested: Duration?) -> Duration {
    min(max(requested ?? .seconds(300), .seconds(10)), .seconds(600))
}
