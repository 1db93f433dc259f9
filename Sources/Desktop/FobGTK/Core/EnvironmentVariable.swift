import FobLinux
import Glibc

/// For a C library that reads a variable once, so that children do not inherit it. No other thread may be running.
func withEnvironmentVariable<Value>(_ name: String, _ value: String, during work: () -> Value) -> Value {
    let original = Environment.current[name]
    setenv(name, value, 1)
    defer { _ = original.map { setenv(name, $0, 1) } ?? unsetenv(name) }
    return work()
}
