import FobText
import Glibc

/// A failed system call, worded for the user.
package struct SystemError: FailureConvertible, CustomStringConvertible {
    /// What could not be done, such as "Cannot open /tmp/a". The system's reason is shown after it.
    private let summary: String
    /// The value of `errno`.
    package let code: Int32

    /// `summary` is an autoclosure so that `errno` is read first. Building a string could change it.
    package init(summary: @autoclosure () -> String, code: Int32 = errno) {
        self.code = code
        self.summary = summary()
    }

    package var isMissingFile: Bool { code == ENOENT }

    package var isBrokenPipe: Bool { code == EPIPE }

    /// The system's reason, such as "permission denied".
    package var cause: String { String(cString: strerror(code)).lowercased() }

    package var description: String { failure.description }

    package var failure: Failure { Failure("\(summary): \(cause).", remedy: remedy) }

    private var remedy: (any Remedy)? {
        switch code {
        case ENOSPC, EDQUOT, EFBIG: SystemRemedy.freeSpace
        case EACCES, EPERM, EROFS: SystemRemedy.checkPermissions
        case ENOENT, ENOTDIR, EISDIR, ENAMETOOLONG: CommonRemedy.checkPath
        default: nil
        }
    }
}

/// Repeats a system call for as long as signals interrupt it.
package func retryingIfInterrupted<Result: BinaryInteger>(_ call: () -> Result) -> Result {
    while true {
        let result = call()
        if result != -1 || errno != EINTR { return result }
    }
}
