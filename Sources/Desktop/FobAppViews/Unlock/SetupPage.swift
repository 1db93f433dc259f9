import FobGTK

/// One step of setting up a vault: a title and an explanation, above a narrow column.
@MainActor func setupPage(_ title: String, _ text: String, @WidgetBuilder content: () -> [Widget]) -> Widget {
    let column = VBox(spacing: 12) {
        Label(title).wrapping().textCentered().styled("title-1")
        Label(text).wrapping().textCentered()
        VBox(spacing: 12, content).marginTop(6)
    }
    return ScrollView(Clamp(width: 520, column.padded(12, 18)).growingWithText().aligned(.fill, .center))
}

/// What is wrong with a form. It is hidden while the message is empty.
@MainActor func formError(_ message: @escaping @autoclosure () -> String) -> Widget {
    Label(message(), isAlert: true).wrapping().textCentered().styled("error").visible(if: !message().isEmpty)
}

let setupStyle = """
    .recovery-code { font-family: monospace; font-size: 1.5em; font-weight: bold; }
    .suggestion { font-family: monospace; font-size: 1.1em; }
    progressbar.strength trough, progressbar.strength progress { min-height: 6px; }
    progressbar.strength.weak progress { background: @error_bg_color; }
    progressbar.strength.fair progress { background: @warning_bg_color; }
    progressbar.strength.strong progress { background: @success_bg_color; }

    """
