# Writes the completion for zsh, from the rows of read-help.

function escaped(text) {
    gsub(/\[|\]|:|\\/, "\\\\&", text)
    gsub(/'/, "'\"'\"'", text)
    return text
}

$1 == "command" {
    commands = commands "        '" $2 ":" escaped($3) "'\n"
    cases = cases (cases == "" ? "" : " ;;\n") $2 ")\n    _arguments '*:file:_files'"
}
$1 == "option" {
    words = $4
    action = gsub(/\|/, " ", words) ? "(" words ")" : $4 ~ /FILE|DIR|PATH|SCENE/ ? "_files" : " "
    cases = cases " \\\n        '" $3 ($4 == "" ? "" : "=") "[" escaped($5) "]" \
        ($4 == "" ? "" : ":" escaped($4) ":" action) "'"
}

END {
    print "#compdef hawser\nif ((CURRENT == 2)); then\n    local -a names=(\n" commands "    )"
    print "    _describe command names\n    return\nfi\nshift words\n((CURRENT--))"
    print "case $words[1] in\n" cases " ;;\nesac"
}
