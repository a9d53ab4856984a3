#compdef plandiff-cli

local -a options=(
  '--help'
  '--tool[converts a saved plan]:program:_command_names -e'
  '*--chdir[the initialised folder of a saved plan]:folder:_files -/'
  '*:plan:_files'
)
local scheme='--scheme[fingerprint scheme]:scheme:(stable1 strict1 edits1 edits2)'
local key='--key-file[use HMACs under this key]:key:_files'
local rules='--rules[what is expected, forbidden, secret or public]:rules:_files'
local -a output=({-o,--output}'[write there]:file:_files')
local -a gate=(
  $key
  $rules
  '--source[the source revision]:revision:'
  '--allow[refuse any other action]:actions:_values -s , action create update delete forget open invoke no-op'
)

if ((CURRENT == 2)); then
  _arguments '(- *)--help' '(- *)--version' '1:command:(diff show suggest-rules fingerprint canonical summary approve verify)'
  return
fi
shift words
((CURRENT--))
case $words[1] in
  diff | show)
    [[ $words[1] == show ]] || options+=('--fail-on[what gives exit 1]:level:(new edits changes context callouts sources)')
    options+=(
      $output
      $rules
      '--format[report format]:format:(text json markdown html)'
      '--schema[provider schemas]:schema:_files'
      '--no-values[show structure alone]'
      '--direct[read saved plans with no tool]'
      '--trust-marks[show values that may lack a sensitive mark]'
      '--all[cut nothing short]'
      '--color[when to use colour]:when:(auto always never)'
    ) ;;
  fingerprint | summary) options+=($scheme $key) ;;
  suggest-rules) options+=($output) ;;
  canonical) options+=($scheme) ;;
  approve) options+=($gate $output $scheme) ;;
  verify) options+=($gate '(--receipt)--fingerprint[the approved fingerprint]:fingerprint:' '(--fingerprint)--receipt[the receipt]:receipt:_files') ;;
esac
_arguments $options
