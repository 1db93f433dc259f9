import CFobGIO
import FobLinux
import FobOTP
import FobText
import Glibc

// Opens URLs for `URLOpener` in FobLinux.
//
//     fob-launch handler SCHEME    prints which application opens a scheme
//     fob-launch open              opens the URL on standard input

func describeHandler(of scheme: String) -> JSON {
    guard let app = g_app_info_get_default_for_uri_scheme(scheme) else { return .null }
    let name = g_app_info_get_name(app)
    let id = g_app_info_get_id(app)
    let program = g_app_info_get_executable(app)
    let identity = [id, program].compactMap { $0.map { String(cString: $0) } }.joined(separator: " ")
    return ["name": name.map { String(cString: $0) }, "identity": identity]
}

func launch(_ url: String) -> Never {
    guard let scheme = StrictURL(url)?.scheme, let app = g_app_info_get_default_for_uri_scheme(scheme) else {
        exit(1)
    }
    // The app inherits the environment and standard input, and must get nothing but its URL.
    unsetenv("FOB_PASSPHRASE_FILE")
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO)
    // Only the asynchronous call waits for an app that is started over D-Bus.
    g_app_info_launch_uris_async(
        app, g_list_append(nil, strdup(url)), nil, nil,
        { app, result, _ in exit(g_app_info_launch_uris_finish(OpaquePointer(app), result, nil) != 0 ? 0 : 1)
        }, nil)
    while true { g_main_context_iteration(nil, 1) }
}

do {
    try ThisProcess.harden()
    let arguments = CommandLine.arguments.dropFirst()
    if arguments == ["open"] { launch(try FileDescriptor.standardInput.readAll(limit: 1 << 20).revealText()) }
    guard arguments.first == "handler", let scheme = arguments.last else { exit(2) }
    try FileDescriptor.standardOutput.write(describeHandler(of: scheme).text)
} catch {
    exit(1)
}
