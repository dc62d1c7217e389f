# shellcheck shell=bash
# No two structs, unions or enums that headers define share a tag, so a search finds one type.
# The headers that users include are C++, with namespaces, and their names are NVIDIA's.

# Prints each tag that is defined in more than one header under these folders, with those headers.
find_shared_tags() {
    grep -rEo --include='*.h' '\b(struct|union|enum) \w+ (\{|ARRAY_OF)' "$@" |
        grep -v '^runtime/include/' |
        awk -F '[: ]' '
            !seen[$3, $1]++ { headers[$3] = headers[$3] " " $1; count[$3]++ }
            END { for (tag in count) if (count[tag] > 1) print tag ":" headers[tag] }' |
        sort
}

mkdir -p sample
echo 'struct one { int a; }; struct two { int b; };' >sample/a.h
echo 'enum one { A }; struct two *p; struct three ARRAY_OF(int);' >sample/b.h
echo 'union three { int c; };' >sample/c.h
[ "$(find_shared_tags sample | cut -d: -f1 | xargs)" = 'one three' ]

# The folders are those of the first table in docs/architecture.md.
mapfile -t folders < <(sed -n 's/^| .\([a-z]*\)\/. |.*/\1/p; /^## /q' "$SOURCE/docs/architecture.md")
[[ " ${folders[*]} " == *' runtime '* ]]
(cd "$SOURCE" && find_shared_tags "${folders[@]}") | diff /dev/null -
