// Each script passes the words up to the cursor to `fire2d complete`, and acts on the last line of its output.

const bash = `_fire2d() {
  local line answer= typed=\${COMP_WORDS[COMP_CWORD]}
  COMPREPLY=()
  [[ \${COMP_WORDS[COMP_CWORD - 1]} == *[\\<\\>] ]] && return
  while IFS= read -r line; do
    if [[ $line == :* ]]; then answer=$line; else COMPREPLY+=("\${line%%$'\\t'*}"); fi
  done < <(fire2d complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
  if [[ $answer == :command* ]]; then
    local start=$((\${answer#* } + 1))
    if declare -F _command_offset >/dev/null; then
      _command_offset "$start"
    elif ((start == COMP_CWORD)) && [[ $typed != */* ]]; then
      while IFS= read -r line; do COMPREPLY+=("$line"); done < <(compgen -c -- "$typed")
    fi
  elif [[ $answer != :0 ]]; then
    compopt +o default 2>/dev/null
  fi
}
complete -o default -F _fire2d fire2d
`;

const zsh = `#compdef fire2d
_fire2d() {
  local -a lines=("\${(@f)$(fire2d complete -- "\${(@Q)words[2,CURRENT]}" 2>/dev/null)}")
  local answer=$lines[-1]
  lines[-1]=()
  if [[ $answer == :command* ]]; then
    local skipped=$((\${answer#* } + 1))
    shift $skipped words
    ((CURRENT -= skipped))
    _normal
  elif [[ $answer == :0 ]]; then
    compset -P '--[^=]#='
    _files
  else
    lines=("\${(@)lines/$'\\t'/:}")
    _describe fire2d lines
  fi
}
if [[ $funcstack[1] == _fire2d ]]; then
  _fire2d "$@"
else
  (( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i; }
  compdef _fire2d fire2d
fi
`;

const fish = `function __fire2d_complete
    set -l typed (commandline -ct)
    set -l words (commandline -opc) "$typed"
    set -l lines (fire2d complete -- $words[2..-1] 2>/dev/null)
    switch "$lines[-1]"
        case ':command*'
            set -l start (math (string split ' ' -- $lines[-1])[2] + 2)
            set -e words[-1]
            set -l before (string escape -- $words)
            set -e before[1..(math $start - 1)]
            complete -C (string join ' ' -- $before "$typed")
        case :0
            complete -C "__fire2d_any_file $typed"
        case '*'
            set -e lines[-1]
            printf '%s\\n' $lines
    end
end
complete -c fire2d -f -a '(__fire2d_complete)'
`;

export const COMPLETION_SCRIPTS: Record<string, string> = { bash, zsh, fish };
