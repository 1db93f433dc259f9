import CFobSecret
import FobLinux
import FobOTP
import FobText

// Stores a vault's key in the desktop keyring: fob-keyring fetch | store | store-asking | clear HOME
// The key is passed on standard input or output. Only store-asking may make the desktop show a prompt.
// The process is short-lived, so it does not free GLib's objects.

func run(operation: String, home: String) throws {
    let unavailable = Failure("The keyring is missing or locked.")
    // Without an address, GLib would start a bus of its own.
    let hasSessionBus =
        Environment.current["DBUS_SESSION_BUS_ADDRESS"] != nil
        || Environment.current["XDG_RUNTIME_DIR"] != nil
    guard hasSessionBus,
        let service = secret_service_get_sync(SECRET_SERVICE_OPEN_SESSION, nil, nil)
    else { throw unavailable }
    let mayPrompt = operation == "store-asking"
    if !mayPrompt {
        // Using a locked collection would make the desktop ask for its password.
        guard
            let collection = secret_collection_for_alias_sync(
                service, "default", SECRET_COLLECTION_NONE, nil, nil),
            secret_collection_get_locked(collection) == 0
        else { throw unavailable }
    }
    let attributes = g_hash_table_new(g_str_hash, g_str_equal)
    for (name, value) in ["application": "fob", "home": home] {
        g_hash_table_insert(attributes, g_strdup(name), g_strdup(value))
    }

    switch operation {
    case "fetch":
        let items = secret_service_search_sync(service, nil, attributes, SECRET_SEARCH_LOAD_SECRETS, nil, nil)
        guard let item = items?.pointee.data?.assumingMemoryBound(to: SecretItem.self),
            let value = secret_item_get_secret(item)
        else { return }
        var length: gsize = 0
        let start = secret_value_get(value, &length)
        try FileDescriptor.standardOutput.write(raw: UnsafeRawBufferPointer(start: start, count: Int(length)))
    case "store", "store-asking":
        let value = try FileDescriptor.standardInput.readAll(limit: 1024).withUnsafeBytes {
            secret_value_new($0.bindMemory(to: CChar.self).baseAddress, $0.count, "text/plain")
        }
        guard
            secret_service_store_sync(service, nil, attributes, "default", "Fob vault key", value, nil, nil)
                != 0
        else { throw unavailable }
    case "clear":
        var error: UnsafeMutablePointer<GError>?
        secret_service_clear_sync(service, nil, attributes, nil, &error)
        guard error == nil else { throw unavailable }
    default: throw Failure.usage("This program is run by fob.")
    }
}

do {
    try ThisProcess.harden()
    guard CommandLine.arguments.count == 3 else { throw Failure.usage("This program is run by fob.") }
    try run(operation: CommandLine.arguments[1], home: CommandLine.arguments[2])
} catch {
    try? FileDescriptor.standardError.write("\(error)\n")
    ThisProcess.exit(status: Failure(error).category.rawValue)
}
