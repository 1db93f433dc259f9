internal import FoundationEssentials

/// A random UUID (version 4), in lowercase.
package func randomUUID() -> String { UUID().uuidString.lowercased() }
