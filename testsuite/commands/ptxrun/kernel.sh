# shellcheck shell=bash
# One kernel from a PTX file, with each form of argument, and the messages for wrong ones.
cat >k.cu <<'END'
struct Step { char sign; double size; };
__global__ void axpy(float a, const float *x, float *y) { y[threadIdx.x] += a * x[threadIdx.x]; }
__global__ void place(long *out, int base, Step step)
{
    extern __shared__ int scratch[];
    scratch[20000] = base;
    out[blockIdx.y * blockDim.z + threadIdx.z] = scratch[20000] + step.sign * step.size * blockIdx.y;
}
END
ptxcc -ptx -lineinfo k.cu
values() { ptxrun k.ptx "$@" | cut -d' ' -f2-; }
refuses() { not ptxrun "${@:2}" 2>message && grep -F -- "$1" message; }

[ "$(values axpy --block 3 2 'f32[]=1,0.1,-3' 'f32[3]=0.5')" = $'1 0.1 -3\n2.5 0.7 -5.5' ]
printf '\xef\xbb\xbf1, 2\r\n3\r\n' >'my numbers.txt'
[ "$(values _Z4axpyfPKfPf --block=3 -1 'f32[]=@my numbers.txt' 'f32[3]' | tail -1)" = '-1 -2 -3' ]
[ "$(values place --grid 1,2 --block 1,1,2 --shared 80004 's64[4]' -0x10 s8:-1,f64:2)" = \
    '-16 -16 -18 -18' ]

refuses "has no kernel named 'axpi'" k.ptx axpi
refuses 'takes 3 arguments, not 1' k.ptx axpy 2
refuses "'two' is not a number of type f32" k.ptx axpy two 'f32[1]' 'f32[1]'
refuses "'300' is not a number of type u8" k.ptx axpy 2 'u8[]=300' 'f32[1]'
refuses 'has 2 values for 3 elements' k.ptx axpy 2 'f32[3]=1,2' 'f32[3]'
refuses 'cannot hold an address' k.ptx axpy 'f32[1]' 'f32[1]' 'f32[1]'
printf '1, 2,\n3\n' >wrapped.txt
[ "$(values axpy --block=3 -1 'f32[]=@wrapped.txt' 'f32[3]' | tail -1)" = '-1 -2 -3' ]
printf '1,2,\n4,5,6\n' >cells.csv
refuses "line 1 of 'cells.csv' has an empty cell" k.ptx axpy 2 'f32[]=@cells.csv' 'f32[3]'
for list in 1,,3 ,1,2 '1,2,' '1, ,3'; do
    refuses 'has an empty cell' k.ptx axpy 2 "f32[]=$list" 'f32[3]'
    printf '7,8,9\r\n%s\r\n4,5,6\r\n' "$list" >cells.csv
    refuses "line 2 of 'cells.csv' has an empty cell" k.ptx axpy 2 'f32[]=@cells.csv' 'f32[3]'
done
refuses "cannot read 'absent'" k.ptx axpy 2 'f32[]=@absent' 'f32[1]'
refuses 'blockDim.x is 2000' k.ptx axpy --block 2000 2 'f32[1]' 'f32[1]'
refuses "--grid must be X, X,Y or X,Y,Z, not '1,x'" k.ptx axpy --grid 1,x
refuses 'k.cu:2:' k.ptx axpy 2 0 0
refuses "cannot read 'absent.ptx'" absent.ptx axpy
printf '%s\n' '.version 7.0' '.target sm_75' '.address_size 64' '.entry k() { ret }' >bad.ptx
refuses 'bad.ptx:4:18: error' bad.ptx k
