#compdef plandiff

_arguments '(- *)--help' '(- *)--version' '--schema[provider schemas]:schema:_files' \
  '--rules[the differences that are expected]:rules:_files' '1::left plan:_files' '2::right plan:_files'
