# shellcheck shell=bash
# The executor agrees with each file of answers in this folder, and with its own, which are recorded
# in parts as on a GPU. Altered answers show that the comparison is as strict as it should be.
[ -x "$BUILD/testsuite/instructions/instructions" ] || require mpfr
instructions() { ptxrun "$BUILD/testsuite/instructions/instructions" "$@"; }

for part in 1 2 3; do instructions --record --part $part/3; done >own.answers
shopt -s nullglob
for answers in "$SOURCE"/testsuite/instructions/*.answers; do instructions --answers "$answers"; done
instructions --answers own.answers | grep ' 0 different, 0 out of date; 0 forms have no answers$'

# Compares with the answers for a few forms, after a sed script has changed them.
awk '/^form/ { is_kept = $4 ~ /^(add|div|sin)\..*32$/ && !/;/ } is_kept || !/^(form| )/' own.answers >some.answers
altered() {
    sed -E "$1" some.answers >altered.answers
    not cmp -s some.answers altered.answers || exit 2
    instructions --answers altered.answers >log
}
# The start of a script that changes only the lines of one form.
within() { echo "/^form .* $1 /,/^form/"; }

# An exact result is in the digest, and one that the model did not expect is spelt out too.
not altered 's/^(form [0-9]+) [0-9a-f]+ (add\.u32 )/\1 12345678 \2/'
grep '^FAIL: add.u32 .* not those recorded' log
not altered '/^form .* add\.u32 /a\ unexpected 2.0 7 of 1 0'
grep '^FAIL: add.u32 %d, %a, %b, on 0x1 0, gives 0x1 and not 0x7' log

# A bounded result may differ a little, a NaN in its payload, and an open result altogether.
altered "$(within sin.approx.f32) s/^( bounded \S+ 3[ef].....). /\10 /"
not altered "$(within sin.approx.f32) s/^( bounded \S+) 3f/\1 3e/"
altered "$(within add.f32) s/^( nan \S+) \S+/\1 ffc00001/"
not altered "$(within add.f32) s/^( nan \S+) \S+/\1 7f800000/"
altered "$(within div.u32) s/^( open \S+) \S+/\1 1234/"

# The operands are the file's, and not those that the tests would now choose.
not altered 's/^operands u32 0 /operands u32 5 /'

# A few forms may be out of date, but not many.
altered 's/^(form .*) add\.u32 /\1 gone.u32 /'
grep '^out of date: gone.u32' log
altered 's/^form [0-9]+ [0-9a-f]+ (add\.u32 )/form 1 0 \1/'
grep '^out of date: add.u32' log
not altered '/^operands f32/d'

not altered '/^(form| )/d'
not altered '1s/1$/2/'
not altered 's/^( nan) [0-9]+/\1 9999/'
not altered 's/^(operands u32 .*) \S+$/\1/'
