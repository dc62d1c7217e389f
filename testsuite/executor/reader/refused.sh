# shellcheck shell=bash
# What the executor does not run is refused by name, and only for a kernel that uses it.

expect() {
    cat >module.ptx <<END
.version 8.3
.target sm_90
.address_size 64
.const .u32 table[2];
.global .texref image;
.func helper() { .reg .b16 h; .reg .b32 r; .reg .b64 d; .reg .b128 q; $1 }
.entry uses() { call helper; }
.entry innocent() { ret; }
END
    ptxrun module.ptx innocent --grid 1 --block 1
    not ptxrun module.ptx uses --grid 1 --block 1 2>messages
    grep -F "error: the executor does not run $2" messages
    grep -F "so kernel 'uses' cannot be launched" messages
}

expect 'ldmatrix.sync.aligned.m8n8.x1.b16 {r}, [d];' "'ldmatrix.sync.aligned.m8n8.x1.b16'"
expect 'barrier.cluster.arrive;' 'barriers of clusters'
expect 'mov.u32 r, %cluster_ctarank;' "the special register '%cluster_ctarank'"
expect 'ld.shared::cluster.u32 r, [d];' "'.shared::cluster' in 'ld.shared::cluster.u32'"
expect 'atom.and.b128 q, [d], q;' "'.b128' in 'atom.and.b128'"
expect 'add.sat.u32 r, r, r;' "'.sat' in 'add.sat.u32'"
expect 'add.f32.f16 r, h, r;' 'arithmetic in mixed precision'
expect 'add.rn.f32x2 d, d, d;' "'add.rn.f32x2'"
expect 'fma.rn.oob.f16 h, h, h, h;' "'.oob' in"
expect 'cvt.rs.f16x2.f32 r, r, r, r;' "'cvt.rs.f16x2.f32'"
expect 'mov.u32 r, table;' '32-bit addresses of constant memory or of functions'
expect 'ld.const.u32 r, [r];' '32-bit addresses of constant memory'
expect 'mov.b128 q, 0;' 'constants of 128 bits'
expect 'st.v4.b64 [d], {d, _, d, d};' 'stores that leave out an element'
expect 'mbarrier.arrive.shared::cluster.b64 _, [d];' "'.shared::cluster' in"
expect 'cp.async.bulk.commit_group;' 'bulk copies'
expect 'txq.width.b32 r, [image];' 'texture, sampler or surface references'
expect 'txq.channel_order.b32 r, [d];' "queries of a channel's type or order"
expect 'tex.2dms.v4.f32.s32 {r, r, r, r}, [d, {r, r, r, r}];' 'fetches from multisampled textures'
expect 'tex.2d.v4.f32.f32 {r, r, r, r}, [d, {r, r}], r;' 'fetches that compare depths'
expect 'tex.2d.v4.f32.f32 {r, r, r, r}, [d, d, {r, r}];' 'an access that is not to [object, coordinates]'
expect 'sust.p.1d.b32.trap [d, {r}], r;' 'formatted stores and reductions on surfaces'
expect 'sured.p.add.1d.b32.trap [d, {r}], r;' 'formatted stores and reductions on surfaces'
