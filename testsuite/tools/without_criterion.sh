# shellcheck shell=bash
# Stands for the unit tests where configure found no Criterion, so that they do not vanish unseen.
echo 'skipped: needs criterion'
exit "$SKIP"
