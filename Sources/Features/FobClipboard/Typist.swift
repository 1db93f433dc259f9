import FobSupport

/// Types text into the focused window.
package struct Typist {
    private let tool: Subprocess

    /// Throws if there is no way to type, so that a caller can know before spending an HOTP code.
    package init(environment: Environment) throws {
        // On Wayland, xdotool would type into some X11 window rather than the focused one.
        if environment["WAYLAND_DISPLAY"] != nil {
            tool = Subprocess("wtype", "-")
        } else if environment["DISPLAY"] != nil {
            tool = Subprocess("xdotool", "type", "--clearmodifiers", "--file", "-")
        } else {
            throw Failure("There is no desktop to type into. Use --copy instead.")
        }
        guard environment.has(program: tool.program) else {
            throw Failure("Typing needs \(tool.program). Install it, or use --copy.")
        }
    }

    package func type(_ text: String) throws {
        do {
            try tool.run(input: text)
        } catch {
            throw Failure("\(tool.program) could not type; not every desktop allows it. Use --copy instead.")
        }
    }
}
