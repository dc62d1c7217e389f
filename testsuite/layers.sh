# shellcheck shell=bash
# Each folder includes only itself and what the "May include" columns of docs/architecture.md allow.
# A name there is a path from the top, or from the folder above the row's own. `*` stands for
# the files that are directly in a folder.

# Reads lines of the form FILE:#include "HEADER", and prints those that break the rule.
find_forbidden() {
    awk -F '[|"]' '
        function is_within(path, folder) {
            if (folder ~ /\*$/) return path ~ "^" substr(folder, 1, length(folder) - 1) "[^/]*$"
            return index(path "/", folder "/") == 1
        }
        FNR == NR {
            if (/May include \|$/) in_table = 1
            else if (!/^\|/) in_table = 0
            else if (in_table && $2 ~ /`/) {
                gsub(/[` ]|\/` $/, "", $2)
                gsub(/[` ]/, "", $4)
                allowed[$2] = $4
            }
            next
        }
        {
            top = $2
            sub(/\/.*/, "", top)
            if (!(top in allowed)) next # a relative or a system header
            own = ""
            for (folder in allowed)
                if (is_within($1, folder) && length(folder) > length(own)) own = folder
            is_allowed = allowed[own] == "All"
            parent = own
            sub(/[^\/]*$/, "", parent)
            for (i = split(own "," allowed[own], folders, ","); i > 0; i--)
                if (is_within($2, folders[i]) || is_within($2, parent folders[i])) is_allowed = 1
            if (!is_allowed) print
        }' "$SOURCE/docs/architecture.md" -
}

[ "$(echo 'frontend/parser/a.c:#include "frontend/check/checker.h"' | find_forbidden | wc -l)" = 1 ]
[ "$(echo 'runtime/ptx/a.c:#include "middle/ir/ir.h"' | find_forbidden | wc -l)" = 1 ]

[ "$(echo 'runtime/executor/lanes/a.h:#include "runtime/executor/run/run.h"' | find_forbidden | wc -l)" = 1 ]
[ "$(echo 'runtime/driver/a.c:#include "runtime/executor/state/grid.h"' | find_forbidden | wc -l)" = 1 ]

(cd "$SOURCE" && grep -r '^#include "' support frontend middle backend compiler libraries runtime commands) >includes
find_forbidden <includes | diff /dev/null -
