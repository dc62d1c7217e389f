# shellcheck shell=bash
# What the executor does not run is refused by name, and only for a kernel that uses it.

expect() {
    cat >module.ptx <<END
.version 8.3
.target sm_90
.address_size 64
.func helper() { .reg .b32 r; .reg .b64 d; .reg .b128 q; $1 }
.entry uses() { call helper; }
.entry innocent() { ret; }
END
    ptxrun module.ptx innocent --grid 1 --block 1
    not ptxrun module.ptx uses --grid 1 --block 1 2>messages
    grep -F "error: the executor does not run $2" messages
    grep -F "so kernel 'uses' cannot be launched" messages
}

expect 'ldmatrix.sync.aligned.m8n8.x1.b16 {r}, [d];' "'ldmatrix.sync.aligned.m8n8.x1.b16'"
expect 'mbarrier.init.b64 [d], 1;' "'mbarrier.init.b64'"
expect 'barrier.cluster.arrive;' 'barriers of clusters'
expect 'mov.u32 r, %cluster_ctarank;' "the special register '%cluster_ctarank'"
expect 'ld.shared::cluster.u32 r, [d];' "'.shared::cluster' in 'ld.shared::cluster.u32'"
expect 'atom.exch.b128 q, [d], q;' "'.b128' in 'atom.exch.b128'"
expect 'add.sat.u32 r, r, r;' "'.sat' in 'add.sat.u32'"
