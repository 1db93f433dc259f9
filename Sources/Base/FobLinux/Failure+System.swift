import FobText

extension Failure.Code {
    /// A file, or a program's output, is larger than the caller allowed.
    package static let sizeLimitExceeded = Failure.Code("sizeLimitExceeded")
    /// Another program held a lock file for longer than the caller would wait.
    package static let fileLockTimedOut = Failure.Code("fileLockTimedOut")
    package static let subprocessTimedOut = Failure.Code("subprocessTimedOut")
    /// A program ended with a status other than 0.
    package static let subprocessFailed = Failure.Code("subprocessFailed")
    package static let helperNotInstalled = Failure.Code("helperNotInstalled")
}
