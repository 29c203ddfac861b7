# Completion of wavefuzz and triage, for bash-completion. The programs work out the candidates.
# shellcheck shell=bash

_wavefuzz() {
    # shellcheck disable=SC2034 # _init_completion sets all four.
    local cur prev words cword lines
    _init_completion -n =: || return
    mapfile -t lines < <("${1/#\~\//$HOME/}" --complete "${words[@]:1:cword-1}" "$cur" 2>/dev/null)
    # Readline replaces only what follows the last of these characters.
    local breaks=${COMP_WORDBREAKS//[^=:]/} tail=$cur
    [[ -z $breaks ]] || tail=${cur##*["$breaks"]}
    local kept=${cur%"$tail"}
    case ${lines[0]-} in
    files) cur=$tail _filedir ;;
    directories) cur=$tail _filedir -d ;;
    words)
        COMPREPLY=("${lines[@]:1}")
        COMPREPLY=("${COMPREPLY[@]#"$kept"}")
        compopt -o nospace
        ;;
    esac
}

complete -F _wavefuzz wavefuzz triage
