# Writes the completion for bash, from the rows of read-help.

$1 == "command" { commands = commands " " $2 }
$1 == "option" { flags[$2] = flags[$2] " " $3 }
$1 == "option" && $4 != "" {
    words = $4
    if (gsub(/\|/, " ", words)) action = "words='" words "'"
    else action = $4 ~ /FILE|DIR|PATH|SCENE/ ? "return" : "compopt +o default 2>/dev/null; return"
    values = values "    '" $2 " " $3 "') " action " ;;\n"
}

END {
    print "# Completion for hawser. Where it offers nothing, bash offers files.\n_hawser() {"
    print "    local typed=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=''"
    print "    COMPREPLY=()"
    print "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}"
    print "    [[ $typed == = ]] && typed=''"
    print "    case \"${COMP_WORDS[1]} $before\" in\n" values "    esac"
    print "    if [[ $COMP_CWORD == 1 || $before == help ]]; then"
    print "        words='" substr(commands, 2) " help --help --version'"
    print "    elif [[ -z $words && $typed == -* ]]; then\n        case ${COMP_WORDS[1]} in"
    count = split(commands, names, " ")
    for (i = 1; i <= count; i++) print "        " names[i] ") words='" substr(flags[names[i]], 2) "' ;;"
    print "        esac\n    fi"
    print "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$typed\")\n}"
    print "complete -o default -F _hawser hawser"
}
