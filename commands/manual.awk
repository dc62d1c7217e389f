# usage: awk -v version=V -f manual.awk HELP TEMPLATE
# Prints the template with @VERSION@ filled in, and with the options of --help for @OPTIONS@.

function roff(text) {
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    return "\\&" text "\n"
}

FNR == NR && /^[A-Z].*:$/ {
    in_list = /no effect/
    options = options ".SS " substr($0, 1, length($0) - 1) "\n"
    next
}
FNR == NR && in_list { sub(/^ +/, ""); options = options roff($0); next }
FNR == NR && /^  [^ ]/ {
    count = split(substr($0, 3), parts, /   */)
    options = options ".TP\n.B " roff(parts[1]) (count > 1 ? roff(parts[2]) : "")
    next
}
FNR == NR && options && /./ { sub(/^ +/, ""); options = options roff($0) }
FNR == NR { next }

/@OPTIONS@/ { printf "%s", options; next }
{ sub(/@VERSION@/, version); print }
