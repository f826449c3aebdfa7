# Writes the man page, from the rows of read-help.

function roff(text) {
    gsub(/\\/, "\\\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/`/, "", text)
    gsub(/\|/, "|\\:", text) # a long list of choices may break there
    return "\\&" text
}

BEGIN {
    print ".TH HAWSER 1 \"\" \"Hawser " version "\" \"User Commands\""
    print ".ad l\n.SH NAME\nhawser \\- simulate ropes, and serve them to games"
    print ".SH SYNOPSIS\n.B hawser\n.I command\n.RI [ arguments ]\n.br\n.B hawser \\-\\-version"
    print ".SH DESCRIPTION"
    print "Hawser steps worlds of ropes at a fixed rate, with the same bits on every machine,"
    print "and streams them to clients. A scene is a YAML or JSON file, in SI units with y up."
    print "Results go to standard output; logs, progress and errors to standard error."
    print ".SH COMMANDS"
}

$1 == "usage" { print ".SS \"hawser " $2 " " roff($3) "\"" }
$1 == "about" && $3 != "" { print (is_break ? ".PP\n" : "") ($3 ~ /^ / ? ".br\n" : "") roff($3) }
{ is_break = $1 == "about" && $3 == "" }
$1 == "option" && $3 != "--help" {
    print ".TP\n\\fB" roff($3) "\\fR" ($4 == "" ? "" : " \\fI" roff($4) "\\fR") "\n" roff($5)
}

END {
    print ".SH EXIT STATUS"
    print "0 on success, 1 when a check failed, as on a desync, and 2 for bad usage or bad input."
    print ".SH FILES\n.nf"
    print ".I \"@DATA@/scenes\"\n    example scenes"
    print ".I \"@DATA@/scene.schema.json\"\n    a JSON Schema of scenes, for editors"
    print ".I \"@DOCS@\"\n    the manual"
    print ".SH EXAMPLES\n.nf"
    print "hawser serve @DATA@/scenes/demo.yaml \\-\\-listen 127.0.0.1:7777"
    print "hawser watch 127.0.0.1:7777\n.fi"
}
