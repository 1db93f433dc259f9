/// OAuth scopes, written as a request writes them: separated by spaces.
enum Scope {
    static let readFactors = "read:me:factors"
    static let readMethods = "read:me:authentication_methods"
    static let createMethods = "create:me:authentication_methods"
    static let updateMethods = "update:me:authentication_methods"
    static let deleteMethods = "delete:me:authentication_methods"

    /// Every scope of the My Account API that Fob uses.
    static let myAccount = "\(readFactors) \(readMethods) \(createMethods) \(updateMethods) \(deleteMethods)"

    static func contains(_ granted: String, allOf needed: String) -> Bool {
        Set(granted.split(separator: " ")).isSuperset(of: needed.split(separator: " "))
    }
}
