import FobIcons

/// The app's CSS. Text has a contrast ratio of at least 4.5, which libadwaita's dim labels and accent color lack.
package let appStyleSheet =
    """
    @define-color accent_bg_color #1c6fd4;
    @define-color gold #f6d32d;
    .dim-label { opacity: 0.8; }
    .dim-label.caption, row label.subtitle { opacity: 0.88; }
    entry placeholder { opacity: 0.78; }
    popover accelerator { color: alpha(currentColor, 0.78); }
    .heading, .title { font-size: 1em; }
    .caption, .caption-heading { font-size: 0.84em; }
    .title-4 { font-size: 1.15em; }
    .title-2, window.messagedialog .heading { font-size: 1.36em; }
    .title-1, statuspage .title { font-size: 1.8em; }
    .body { font-size: 1em; }
    .two-lines { min-height: 2.9em; }
    .page { background: @window_bg_color; }
    .sidebar { min-width: 13em; }
    .navigation-sidebar > row.current { background: alpha(currentColor, 0.1); font-weight: bold; }
    .navigation-sidebar > row.current .dim-label { opacity: 1; }
    .navigation-sidebar > row { min-height: 34px; }
    .navigation-sidebar > row.section-start { margin-top: 14px; }
    .navigation-sidebar menubutton > button { min-height: 26px; min-width: 26px; padding: 0; }
    toast { background-color: #303030; }
    .banner { background: alpha(@warning_bg_color, 0.25); padding: 6px 6px 6px 12px; }
    .tip { background: alpha(@accent_bg_color, 0.15); border-radius: 12px; padding: 4px 4px 4px 12px; }
    .tip.caution { background: alpha(@warning_bg_color, 0.25); }
    .banner.harmless { background: alpha(@accent_bg_color, 0.15); }

    .tile { border-radius: 10px; min-width: 40px; min-height: 40px; }
    .monogram { color: white; font-size: 15px; font-weight: bold; }
    .logo { background: white; -gtk-icon-size: 32px; }
    .logo.pale { background: #3d3846; }
    .code { font-size: 1.6em; font-weight: bold; font-feature-settings: "tnum"; }
    .ring { min-width: 1.5em; min-height: 1.5em; color: @accent_color; }
    .ring.expiring { color: @error_color; }
    .badge { background: @gold; color: #241f31; border-radius: 99px; padding: 0 0.6em; font-size: 0.82em; font-weight: bold; }

    .secret { font-family: monospace; font-size: 1.25em; }
    .viewfinder { background: black; color: white; border-radius: 12px; }
    row.field entry { background: none; box-shadow: none; outline: none; padding: 0; min-height: 26px; }
    row.field:focus-within { outline: 2px solid @accent_color; outline-offset: -2px; }
    textview, textview text { background: none; }

    """
    + setupStyle + luckyStyle + accountStyle + listStyle
    + Monogram.colors.enumerated().map {
        ".color-\($0) { background: rgb(\($1 >> 16), \($1 >> 8 & 255), \($1 & 255)); }"
    }.joined()
