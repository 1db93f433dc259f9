import FobClipboard

extension ClipboardRemedy: AppRemedy {
    package var appAdvice: String { self == .installToolOrUseTerminal ? Self.installTool.advice : advice }
}
