_plandiff_cli() {
    local current=$2 previous=$3 words=
    if ((COMP_CWORD == 1)); then
        words='diff show suggest-rules fingerprint canonical summary approve verify --help --version'
    elif [[ $current == -* ]]; then
        case ${COMP_WORDS[1]} in
        diff) words='--format --output --schema --fail-on --rules --no-values --all --color --direct --trust-marks' ;;
        show) words='--format --output --schema --rules --no-values --all --color --direct --trust-marks' ;;
        fingerprint | summary) words='--scheme --key-file' ;;
        suggest-rules) words='--output' ;;
        canonical) words='--scheme' ;;
        approve) words='--source --output --allow --key-file --scheme --rules' ;;
        verify) words='--fingerprint --receipt --source --allow --key-file --rules' ;;
        esac
        words+=' --tool --chdir --help'
    else
        case $previous in
        --format) words='text json markdown html' ;;
        --fail-on) words='new edits changes context callouts sources' ;;
        --color) words='auto always never' ;;
        --scheme) words='stable1 strict1 edits1 edits2' ;;
        --allow) words=$(printf '%s ' "${current%"${current##*,}"}"{create,update,delete,forget,open,invoke,no-op}) ;;
        --tool) words='terraform tofu' ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _plandiff_cli plandiff-cli
