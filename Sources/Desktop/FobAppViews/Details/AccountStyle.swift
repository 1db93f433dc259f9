/// The CSS of the screens about one account, and of the check-up.
let accountStyle = """
    .large-code { font-size: 2.1em; font-weight: bold; font-feature-settings: "tnum"; }
    .backup-code { font-family: monospace; font-size: 1.1em; }
    .backup-code.used { text-decoration-line: line-through; opacity: 0.78; }
    .tag { border-radius: 99px; padding: 3px 12px; background: alpha(@accent_bg_color, 0.15); }
    .tag.removable { padding: 0 0 0 12px; }
    .tag button { min-width: 28px; min-height: 28px; padding: 0; }
    button.tag-suggestion { border-radius: 99px; padding: 0 12px; min-height: 28px; font-weight: normal; }

    """
