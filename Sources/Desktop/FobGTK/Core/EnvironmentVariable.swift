import FobLinux
import Glibc

/// Sets a variable only while a C library reads it, so that child processes do not inherit it.
///
/// No other thread may be running.
func withEnvironmentVariable<Value>(_ name: String, _ value: String, during work: () -> Value) -> Value {
    let original = Environment.current[name]
    setenv(name, value, 1)
    defer { _ = original.map { setenv(name, $0, 1) } ?? unsetenv(name) }
    return work()
}
