extern "C" __global__ void smooth(float *data)
{
    float window[3];
    for (int k = 0; k < 3; k++)
        window[k] = data[k];
    data[3] = window[0] + window[1] + window[2];
}

extern "C" __global__ void pick(float *data, int which)
{
    float table[32];
    for (int k = 0; k < 32; k++)
        table[k] = data[k];
    data[0] = table[which];
}
