# shellcheck shell=bash
# Tab completion for bash. Source this file from ~/.bashrc.

_oddsmith() {
  local typed=${COMP_WORDS[COMP_CWORD]} word
  COMPREPLY=()
  while IFS= read -r word; do
    case $word in
      :files)
        compopt -o filenames 2>/dev/null
        while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$typed")
        ;;
      "$typed"*) COMPREPLY+=("$word") ;;
    esac
  done < <("${1/#\~\//$HOME/}" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
  if [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *= ]]; then
    compopt -o nospace +o filenames 2>/dev/null
  fi
  return 0
}

complete -F _oddsmith oddsmith
