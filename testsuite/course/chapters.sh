# shellcheck shell=bash
# The course shows what its commands print, and its links lead somewhere. After a change that
# alters an output, run `make update-course`, and read the text around what changed.
cp -r "$SOURCE/examples/course/." .
chmod -R u+w .
for chapter in "$SOURCE"/docs/course/*.md; do
    "$SOURCE/testsuite/course/replay" "$chapter" | diff -u "$chapter" -
done

cd "$SOURCE/docs/course" || exit
grep -oh '](\([^)#]*\)' ./*.md | cut -c3- | sort -u | xargs ls -d
