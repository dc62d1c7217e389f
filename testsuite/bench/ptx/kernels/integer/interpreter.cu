// A switch in a loop, and a string search with an early exit.
// LAUNCH: --grid 4 --block 128 100 BYTES u32[512]
extern "C" __global__ void interpreter(int length, const unsigned char *code, unsigned *out)
{
    unsigned id = blockIdx.x * blockDim.x + threadIdx.x, a = id, b = 1;
    for (int at = 0; at < length; at++) {
        switch (code[at] % 6) {
        case 0:
            a += b;
            break;
        case 1:
            b ^= a >> 3;
            break;
        case 2:
            a *= 33;
            break;
        case 3:
            if (a & 1)
                b++;
            break;
        case 4:
            b = __popc(a) + b * 5;
            break;
        default:
            a -= code[at];
        }
    }
    for (int start = 0; start < length; start++) {
        bool matches = true;
        for (int k = 0; k < length / 20; k++) {
            if ((code[id + start + k] ^ code[k]) & 1) {
                matches = false;
                break;
            }
        }
        b += matches;
    }
    out[id] = a ^ b;
}
