import Glibc

/// A refused system call, worded for the user.
package struct SystemError: Error, CustomStringConvertible {
    package let action: String
    package let code: Int32

    /// Takes `errno` before the message is built, which could change it.
    package init(_ action: @autoclosure () -> String, code: Int32 = errno) {
        self.code = code
        self.action = action()
    }

    package var isMissingFile: Bool { code == ENOENT }

    package var isBrokenPipe: Bool { code == EPIPE }

    package var cause: String { String(cString: strerror(code)).lowercased() }

    package var description: String { "Cannot \(action): \(cause).\(recoverySuggestion)" }

    private var recoverySuggestion: String {
        switch code {
        case ENOSPC, EDQUOT, EFBIG: " Free some space and try again."
        case EACCES, EPERM, EROFS: " Check its owner and permissions."
        case ENOENT, ENOTDIR, EISDIR, ENAMETOOLONG: " Check the path."
        default: ""
        }
    }
}

/// Repeats a system call that a signal interrupted.
package func retryingIfInterrupted<Result: BinaryInteger>(_ call: () -> Result) -> Result {
    while true {
        let result = call()
        if result != -1 || errno != EINTR { return result }
    }
}
