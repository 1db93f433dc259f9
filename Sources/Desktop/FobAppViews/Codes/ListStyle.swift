/// The CSS of the list of codes. A row's height is fixed, because a `VirtualList` needs equal rows.
let listStyle = """
    .search-bar { box-shadow: inset 0 -1px alpha(currentColor, 0.15); }
    .search-bar .seconds { min-width: 2em; }
    .selection-bar { padding: 6px; box-shadow: inset 0 1px alpha(currentColor, 0.15); }
    .above-list { padding-bottom: 18px; }

    row.account { transition: none; padding: 0; }
    row.account.current { background-color: alpha(@accent_bg_color, 0.12); }
    row.account.copied { background: alpha(@success_bg_color, 0.2); }
    .code-row { min-height: 3em; padding: 5px 4px 5px 10px; }
    .code-row .account-icon { margin-right: 3px; }
    .code-row .code { font-size: 1.5em; }
    .code-row .note { opacity: 0.9; margin-right: 1.2em; }
    .copied .note { opacity: 1; font-weight: bold; }
    .code-row .mark { -gtk-icon-size: 0.8em; opacity: 0.75; }
    .code-row .tag { font-size: 0.8em; padding: 0 0.6em; border-radius: 99px; background: alpha(currentColor, 0.09); }
    .code-row menubutton > button { min-width: 28px; padding-left: 0; padding-right: 0; }
    .ring.small { min-width: 1.1em; min-height: 1.1em; }

    .code-row.narrow { padding: 5px 0 5px 8px; }
    .code-row.narrow .account-icon { margin: 0; }
    .code-row.narrow .code, .code-row.compact .code { font-size: 1.25em; }
    .code-row.narrow .note { font-size: 0.8em; margin: 0; }
    .code-row.narrow .tile, .code-row.compact .tile { min-width: 28px; min-height: 28px; border-radius: 7px; font-size: 11px; -gtk-icon-size: 22px; }
    .code-row.compact { min-height: 2.4em; padding-top: 1px; padding-bottom: 1px; }
    .code-row.compact.narrow { min-height: 3em; padding-left: 10px; }

    """
