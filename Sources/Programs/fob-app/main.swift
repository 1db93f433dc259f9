import FobAppModels
import FobAppViews
import FobDialogs
import FobGTK
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobText

// The desktop app. With "--ask" it instead shows one dialog for the command line, which it reads from standard input.
// With "--pick copy QUERY" or "--pick type QUERY" it shows the picker.

/// Shows the requested dialog, or the viewfinder, and writes the answer to standard output.
@MainActor func runDialog() throws -> Int32 {
    let request = try DialogRequest(
        json: JSON(parsing: FileDescriptor.standardInput.readAll(limit: 16 << 20).revealBytes()))
    let application = try Application.makeForFob(isSingleInstance: false)
    func finish(_ answer: DialogRequest.Answer?) {
        try? answer?.encoded.withUnsafeBytes(FileDescriptor.standardOutput.write(raw:))
        ThisProcess.exit(status: 0)
    }
    return application.run(arguments: []) { _ in
        application.loadStyle(appStyleSheet)
        let home = try? DataDirectory(.current).data
        if let home { ColorScheme(chosenOn: DeviceState(in: home)).apply() }
        guard let request else { return showCamera(of: application, home: home, answer: finish) }
        showDialog(request, over: nil, answer: finish).attach(to: application)
    }
}

/// Shows a consent dialog that stays open, for as long as the parent has questions for it.
@MainActor func runConversation() throws -> Int32 {
    let application = try Application.makeForFob(isSingleInstance: false)
    return application.run(arguments: []) { _ in
        application.loadStyle(appStyleSheet)
        if let home = try? DataDirectory(.current).data {
            ColorScheme(chosenOn: DeviceState(in: home)).apply()
        }
        application.keepRunning {
            let conversation = await ConsentConversation.withParent { ThisProcess.exit(status: 0) }
            showDialog(DialogRequest(conversation), over: nil) { _ in conversation.send(.closed) }.attach(
                to: application)
            // The parent ends this process, once it has read that the dialog was closed.
            try? await Task.sleep(for: .seconds(3600))
        }
    }
}

/// Each vault has its own application ids, so that it gets exactly one window and one picker.
func applicationIDSuffix(of home: Path) -> String {
    let homeHash = home.resolved.description.utf8.reduce(UInt64(5381)) { $0 &* 33 &+ UInt64($1) }
    return Environment.current["FOB_HOME"] == nil ? "" : ".Vault\(homeHash)"
}

@MainActor func makeController(home: Path, platform: any PlatformServices) -> VaultController {
    VaultController(home: home, platform: platform) {
        Session(home: home, environment: .current, prompter: $0, warn: $1)
    }
}

/// Exits with a failure if the user closed the picker without taking a code.
@MainActor func runPicker(_ arguments: [String]) throws -> Int32 {
    let home = try DataDirectory(.current).data
    let application = try Application.makeForFob(
        idSuffix: ".Picker" + applicationIDSuffix(of: home), isSingleInstance: true)
    var window: PickerWindow?
    let status = application.run(arguments: arguments) { arguments in
        application.loadStyle(appStyleSheet + pickerStyleSheet)
        let hasOpenWindow = window?.isOpen ?? false
        if !hasOpenWindow {
            window = PickerWindow(of: application, home: home) { makeController(home: home, platform: $0) }
        }
        window?.show(for: arguments.first == "type" ? .type : .copy, query: arguments.dropFirst().joined())
    }
    return window?.wasCanceled == true ? Failure.Category.failed.rawValue : status
}

@MainActor func runApp(_ arguments: [String]) throws -> Int32 {
    let home = try DataDirectory(.current).data
    let application = try Application.makeForFob(
        idSuffix: applicationIDSuffix(of: home), isSingleInstance: true)
    // Paths are made absolute, because the instance that is already running has another working directory.
    let absoluteArguments = arguments.map { Path($0).isAbsent ? $0 : Path($0).resolved.description }
    var window: MainWindow?
    return application.run(arguments: absoluteArguments) { arguments in
        let hasOpenWindow = window?.isOpen ?? false
        if !hasOpenWindow {
            window = MainWindow(of: application, home: home) { makeController(home: home, platform: $0) }
        }
        window?.appModel.request(arguments.map { $0 == "--camera" ? .camera : .open($0) })
        window?.present()
    }
}

do {
    try ThisProcess.harden()
    let arguments = Array(CommandLine.arguments.dropFirst())
    if arguments.first == "--pick" { ThisProcess.exit(status: try runPicker(Array(arguments.dropFirst()))) }
    if arguments == [DialogRequest.appArgument, DialogRequest.conversationArgument] {
        ThisProcess.exit(status: try runConversation())
    }
    ThisProcess.exit(status: try arguments == [DialogRequest.appArgument] ? runDialog() : runApp(arguments))
} catch {
    ThisProcess.exit(logging: error)
}
