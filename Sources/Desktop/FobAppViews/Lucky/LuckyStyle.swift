/// The tint is amber, because a faint yellow looks olive on a dark background.
let luckyStyle = """
    @define-color amber #ff9200;
    row.lucky, .code-card.collected { background-image: linear-gradient(110deg, alpha(@amber, 0.26), alpha(@amber, 0.06)); }
    .code-card { padding: 12px; border-radius: 12px; min-width: 8.6em; }
    .code-card.collected { box-shadow: inset 0 0 0 1px alpha(@amber, 0.7); }
    .code-card.missing { border: 2px dashed alpha(currentColor, 0.2); padding: 10px; }
    .card-code { font-size: 1.35em; font-weight: bold; font-feature-settings: "tnum"; }
    .medal { min-width: 2.6em; min-height: 2.6em; border-radius: 99px; font-size: 1.05em; font-weight: bold; color: white; }
    .medal.mythic { background: linear-gradient(150deg, #c2185b, #8e1244); }
    .medal.legendary { background: linear-gradient(150deg, #b85400, #8a3b00); }
    .medal.epic { background: linear-gradient(150deg, #9141ac, #613583); }
    .medal.rare { background: linear-gradient(150deg, #1c6fd4, #1a4f96); }
    .medal.common { background: linear-gradient(150deg, #1b7f4d, #155f3b); }
    .code-card.collected .medal { box-shadow: 0 0 0 3px @gold; }
    flowboxchild { border-radius: 14px; }
    progressbar.score trough, progressbar.score progress { min-height: 10px; border-radius: 5px; }
    progressbar.score progress { background: #e5a50a; }

    """
