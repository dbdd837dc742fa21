# Completion of browser-agent for fish. The program itself says what may come next.

function __browser_agent_candidates
    set --local words (commandline --current-process --tokenize --cut-at-cursor)
    set --local current (commandline --current-token --cut-at-cursor)
    set --local program (string replace --regex '^~' $HOME -- $words[1])
    set --local candidates ($program --complete $words[2..] "$current" 2>/dev/null)
    if test "$candidates[1]" = :files
        # What fish offers for a command that it knows nothing about.
        complete --do-complete "__browser_agent_files $current"
    else
        string join \n -- $candidates
    end
end

complete --command browser-agent --no-files --arguments '(__browser_agent_candidates)'
