# Writes the completion for fish, from the rows of read-help.

function quoted(text) {
    gsub(/['\\]/, "\\\\&", text)
    return "'" text "'"
}

$1 == "command" { print "complete -c hawser -n __fish_use_subcommand -f -a " $2 " -d " quoted($3) }
$1 == "option" {
    words = $4
    if (gsub(/\|/, " ", words)) value = " -x -a " quoted(words)
    else value = $4 == "" ? "" : $4 ~ /FILE|DIR|PATH|SCENE/ ? " -r" : " -x"
    print "complete -c hawser -n '__fish_seen_subcommand_from " $2 "' -l " substr($3, 3) value \
        " -d " quoted($5)
}
