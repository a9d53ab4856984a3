_plandiff() {
    if [[ $2 == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W '--schema --rules --help --version' -- "$2")
    fi
}
complete -o default -F _plandiff plandiff
