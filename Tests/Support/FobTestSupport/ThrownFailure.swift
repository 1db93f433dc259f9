import FobText

/// The failure that `body` throws, or `nil` if it throws none. A test checks its code or its remedies.
package func thrownFailure<Result>(of body: () throws -> Result) -> Failure? {
    do {
        _ = try body()
        return nil
    } catch {
        return Failure(error)
    }
}
