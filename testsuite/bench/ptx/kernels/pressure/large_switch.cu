// A loop around a switch. Every case has invariant arithmetic, but only one runs at a time, so
// hoisting it all costs registers and saves little.
// LAUNCH: --grid 2 --block 64 50 INTS INTS u32[128]
extern "C" __global__ void large_switch(int length, const int *program, const unsigned *keys,
                                        unsigned *results)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned a = keys[id], b = keys[id + 128], c = keys[id + 256], state = id;
    for (int i = 0; i < length; i++) {
        switch (program[i] % 24) {
        case 0:
            state = state * (a * 3 + b) + (c ^ 17);
            break;
        case 1:
            state = (state ^ (b << 1 | c)) + a * 7;
            break;
        case 2:
            state = min(state, c * a + 2) - (b + 2) * c;
            break;
        case 3:
            state = (state + (a + 3) * b) ^ (c * 7 >> 2);
            break;
        case 4:
            state = state * (b * 7 + c) + (a ^ 21);
            break;
        case 5:
            state = (state ^ (c << 5 | a)) + b * 11;
            break;
        case 6:
            state = min(state, a * b + 6) - (c + 6) * a;
            break;
        case 7:
            state = (state + (b + 7) * c) ^ (a * 15 >> 2);
            break;
        case 8:
            state = state * (c * 11 + a) + (b ^ 25);
            break;
        case 9:
            state = (state ^ (a << 9 | b)) + c * 15;
            break;
        case 10:
            state = min(state, b * c + 10) - (a + 10) * b;
            break;
        case 11:
            state = (state + (c + 11) * a) ^ (b * 23 >> 2);
            break;
        case 12:
            state = state * (a * 15 + b) + (c ^ 29);
            break;
        case 13:
            state = (state ^ (b << 13 | c)) + a * 19;
            break;
        case 14:
            state = min(state, c * a + 14) - (b + 14) * c;
            break;
        case 15:
            state = (state + (a + 15) * b) ^ (c * 31 >> 2);
            break;
        case 16:
            state = state * (b * 19 + c) + (a ^ 33);
            break;
        case 17:
            state = (state ^ (c << 17 | a)) + b * 23;
            break;
        case 18:
            state = min(state, a * b + 18) - (c + 18) * a;
            break;
        case 19:
            state = (state + (b + 19) * c) ^ (a * 39 >> 2);
            break;
        case 20:
            state = state * (c * 23 + a) + (b ^ 37);
            break;
        case 21:
            state = (state ^ (a << 21 | b)) + c * 27;
            break;
        case 22:
            state = min(state, b * c + 22) - (a + 22) * b;
            break;
        case 23:
            state = (state + (c + 23) * a) ^ (b * 47 >> 2);
            break;
        }
    }
    results[id] = state;
}
