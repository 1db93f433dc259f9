internal import CFobAdwaita

extension Chainable where Self: Widget {
    @discardableResult package func styled(_ names: String...) -> Self {
        with { for name in names { $0.setStyle(name, true) } }
    }

    @discardableResult package func styled(_ name: String, if isOn: @escaping @autoclosure () -> Bool) -> Self
    {
        bind { $0.setStyle(name, isOn()) }
    }

    @discardableResult package func visible(if isOn: @escaping @autoclosure () -> Bool) -> Self {
        binding("visible", to: isOn)
    }

    @discardableResult package func enabled(if isOn: @escaping @autoclosure () -> Bool) -> Self {
        binding("sensitive", to: isOn)
    }

    @discardableResult package func accessibleName(_ name: @escaping @autoclosure () -> String) -> Self {
        bind { $0.setAccessibleName(name()) }
    }

    @discardableResult package func tooltip(_ text: String) -> Self {
        with { $0.set("tooltip-text", text.escapedForDisplay) }
    }

    package func fillingWidth() -> Self { with { $0.set("hexpand", true) } }

    /// Stops the widget from expanding horizontally, even if a child would.
    package func naturalWidth() -> Self { with { $0.set("hexpand", false) } }

    package func unfocusable() -> Self { with { $0.set("focusable", false) } }

    /// Makes the widget invisible, but keeps its space in the layout.
    package func transparent(if isOn: @escaping @autoclosure () -> Bool) -> Self {
        binding("opacity") { isOn() ? 0.0 : 1 }
    }

    package func marginTop(_ margin: Int) -> Self { with { $0.set("margin-top", margin) } }

    package func fillingHeight() -> Self { with { $0.set("vexpand", true) } }

    package func aligned(_ horizontal: Widget.Alignment = .fill, _ vertical: Widget.Alignment = .fill) -> Self
    {
        set("halign", horizontal.rawValue)
        set("valign", vertical.rawValue)
        return self
    }

    package func framed() -> Widget { VBox { self }.styled("card") }

    package func centered() -> Self { aligned(.center, .center) }

    package func padded(_ horizontal: Int, _ vertical: Int) -> Self {
        padded(start: horizontal, end: horizontal, vertical)
    }

    package func padded(start: Int, end: Int, _ vertical: Int) -> Self {
        for (side, margin) in [("start", start), ("end", end), ("top", vertical), ("bottom", vertical)] {
            set("margin-\(side)", margin)
        }
        return self
    }

    package func minimumSize(width: Int = -1, height: Int = -1) -> Self {
        with { gtk_widget_set_size_request($0.pointer(), Int32(width), Int32(height)) }
    }

    /// Runs `work` each time the widget appears.
    @discardableResult package func onShow(_ work: @escaping (Self) -> Void) -> Self {
        with { $0.on("map") { [self] _ in MainLoop.soon { if self.isMapped { work(self) } } } }
    }

    package func focusedOnShow() -> Self { onShow { $0.focus() } }

    /// Runs `work` each time the widget disappears.
    package func onHide(_ work: @escaping () -> Void) -> Self {
        with { $0.on("unmap") { _ in MainLoop.soon(work) } }
    }

    /// Starts `work` each time the widget appears, and cancels it when the widget disappears.
    package func task(_ work: @escaping @MainActor () async -> Void) -> Self {
        var task: Task<Void, Never>?
        return whileShown(start: { task = Task { await work() } }, stop: { task?.cancel() })
    }

    /// Calls `start` each time the widget appears, and `stop` when it disappears.
    package func whileShown(start: @escaping () -> Void, stop: @escaping () -> Void) -> Self {
        on("map") { _ in start() }
        on("unmap") { _ in stop() }
        return self
    }
}
