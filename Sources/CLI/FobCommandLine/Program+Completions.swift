package enum CompletionShell: String, CaseIterable, Sendable {
    case bash = "bash"
    case zsh = "zsh"
    case fish = "fish"
}

/// Each script finds the longest command among the words so far, then offers what that command takes.
extension Program {
    package func completions(for shell: CompletionShell) -> String {
        switch shell {
        case .bash: bash
        case .zsh: zsh
        case .fish: fish
        }
    }

    private var namedCommands: [Command] { visibleCommands.filter { !$0.name.isEmpty } }

    /// The shell loop that sets the variable `command`. It works in both bash and zsh.
    private func commandSearchLoop(in words: String) -> String {
        """
        local word command=
            for word in \(words); do
                case "${command:+$command }$word" in
                    \(namedCommands.map { Self.quoted($0.name) }.joined(separator: "|"))) command="${command:+$command }$word" ;;
                esac
            done
        """
    }

    /// The branches of a `case` on "command,previous word,current word", for bash and zsh.
    private func caseBranches(
        offer: (Completion) -> String, describe: ([(word: String, summary: String)]) -> String
    ) -> [String] {
        visibleCommands.flatMap { command in
            let name = Self.quoted(command.name)
            let subcommands = subcommands(of: command).map { ($0.words.last ?? "", $0.summary ?? "") }
            return command.options.filter { $0.valueName != nil }.flatMap { option in
                option.spellings.map { "\(name),\($0),*) \(offer(option.completion)) ;;" }
            } + [
                "\(name),*,-*) \(describe((command.options + globalOptions).map { ($0.flag, $0.summary) })) ;;",
                "\(name),*) \(subcommands.isEmpty ? offer(command.completion) : describe(subcommands)) ;;",
            ]
        }
    }

    private var bash: String {
        func offer(_ completion: Completion) -> String {
            switch completion {
            case .nothing: ":"
            case .files:
                #"compopt -o filenames 2>/dev/null; mapfile -t COMPREPLY < <(compgen -f -- "$current")"#
            case .words(let words):
                #"mapfile -t COMPREPLY < <(compgen -W \#(Self.quoted(words.joined(separator: " "))) -- "$current")"#
            case .output(let command):
                // `compgen -W` would expand the lines, and so run any command that is written in one.
                #"while IFS= read -r word; do printf -v word %q "$word"; [[ $word == "$current"* ]] && COMPREPLY+=("$word"); done < <(\#(name) \#(command) 2>/dev/null)"#
            }
        }
        let caseBranches = caseBranches(offer: offer) { offer(.words($0.map(\.word))) }
        return """
            # shellcheck shell=bash
            _\(name)() {
                local current="${COMP_WORDS[COMP_CWORD]}" previous="${COMP_WORDS[COMP_CWORD-1]}"
                \(commandSearchLoop(in: #""${COMP_WORDS[@]:1:COMP_CWORD-1}""#))
                COMPREPLY=()
                case "$command,$previous,$current" in
                    \(caseBranches.joined(separator: "\n        "))
                esac
            }
            complete -F _\(name) \(name)

            """
    }

    private var zsh: String {
        func offer(_ completion: Completion) -> String {
            switch completion {
            case .nothing: ":"
            case .files: "_files"
            case .words(let words): "compadd -- \(words.map(Self.quoted).joined(separator: " "))"
            case .output(let command): #"compadd -- ${(f)"$(\#(name) \#(command) 2>/dev/null)"}"#
            }
        }
        let caseBranches = caseBranches(offer: offer) { items in
            "items=(\(items.map { Self.quoted("\($0):\($1)") }.joined(separator: " "))); _describe choice items"
        }
        return """
            #compdef \(name)
            _\(name)() {
                local -a items
                \(commandSearchLoop(in: #""${(@)words[2,CURRENT-1]}""#))
                case "$command,${words[CURRENT-1]},$PREFIX" in
                    \(caseBranches.joined(separator: "\n        "))
                esac
            }
            if [[ ${funcstack[1]} == _\(name) ]]; then _\(name) "$@"; else compdef _\(name) \(name); fi

            """
    }

    private var fish: String {
        func offer(_ completion: Completion) -> String {
            switch completion {
            case .nothing: "-f"
            case .files: "-F"
            case .words(let words): "-f -a \(Self.quoted(words.joined(separator: " ")))"
            case .output(let command): "-f -a '(\(name) \(command) 2>/dev/null)'"
            }
        }
        func describe(_ option: Option) -> String {
            "-l \(option.name)" + (option.letter.map { " -s \($0)" } ?? "")
                + (option.valueName == nil ? "" : " -r \(offer(option.completion))")
                + " -d \(Self.quoted(option.summary))"
        }
        let rules = visibleCommands.flatMap { command in
            let subcommands = subcommands(of: command).map {
                "-a \($0.words.last ?? "") -d \(Self.quoted($0.summary ?? ""))"
            }
            return (subcommands + command.options.map(describe) + [offer(command.completion)])
                .map { "-n '__\(name)_is \(command.name)' \($0)" }
        }
        return """
            function __\(name)_is
                set -l found
                for word in (commandline -opc)[2..]
                    if contains -- (string join -- ' ' $found $word) \(namedCommands.map { Self.quoted($0.name) }.joined(separator: " "))
                        set -a found $word
                    end
                end
                test "$found" = "$argv"
            end
            \((globalOptions.map(describe) + rules).map { "complete -c \(name) \($0)" }.joined(separator: "\n"))

            """
    }

    /// Quotes text in a way that all three shells read alike.
    private static func quoted(_ text: String) -> String {
        "'" + text.map { $0 == "'" ? #"'"'"'"# : String($0) }.joined() + "'"
    }
}
