/* The arithmetic of L D Lt on 3x3 blocks.
 *
 * A diagonal block is l d lt, with l unit lower triangular and d diagonal. A block A below it is
 * kept as C = A l^-t, so that it takes C d^-1 C't from the blocks to its right. */
#ifndef HAWSER_NUM_BLOCK_LDL_H
#define HAWSER_NUM_BLOCK_LDL_H

#include "num/mat3.h"

/* Two doubles side by side, each with the bits that it would have alone. */
typedef double ldl_pair __attribute__((vector_size(16), aligned(8)));

/* By columns: their x and y, and then their z. */
typedef struct ldl_block {
    ldl_pair xy[3];
    double z[3];
} ldl_block;

typedef struct ldl_pivot {
    double yx, zx, zy; /* of l */
    hw_vec3 inverse;   /* of d */
} ldl_pivot;

static inline ldl_block ldl_with_columns(const hw_mat3 *m) {
    return (ldl_block){{{m->x.x, m->x.y}, {m->y.x, m->y.y}, {m->z.x, m->z.y}},
                       {m->x.z, m->y.z, m->z.z}};
}

static inline hw_vec3 ldl_column(const ldl_block *b, int column) {
    return (hw_vec3){b->xy[column][0], b->xy[column][1], b->z[column]};
}

/* What is left of a diagonal entry is noise once it is this small a share of it. An entry of zero
 * leaves its unknown at zero. */
static inline double ldl_invert(double left, double entry) {
    double pivot = most(__builtin_fabs(left), entry * 0x1p-49);
    return pivot > 1e-300 ? 1 / pivot : 0;
}

/* `entries` is the diagonal before anything was taken from it. */
static inline ldl_pivot ldl_factor(const ldl_block *b, hw_vec3 entries) {
    ldl_pivot p;
    p.inverse.x = ldl_invert(b->xy[0][0], entries.x);
    p.yx = b->xy[0][1] * p.inverse.x;
    p.zx = b->z[0] * p.inverse.x;
    p.inverse.y = ldl_invert(b->xy[1][1] - p.yx * b->xy[0][1], entries.y);
    double zy = b->z[1] - p.yx * b->z[0];
    p.zy = zy * p.inverse.y;
    p.inverse.z = ldl_invert(b->z[2] - p.zx * b->z[0] - p.zy * zy, entries.z);
    return p;
}

/* A into C. */
static inline void ldl_reduce(ldl_block *b, const ldl_pivot *p) {
    b->xy[1] -= b->xy[0] * p->yx;
    b->z[1] -= b->z[0] * p->yx;
    b->xy[2] = b->xy[2] - b->xy[0] * p->zx - b->xy[1] * p->zy;
    b->z[2] = b->z[2] - b->z[0] * p->zx - b->z[1] * p->zy;
}

static inline hw_vec3 ldl_divide(const ldl_pivot *p, hw_vec3 v) {
    return (hw_vec3){v.x * p->inverse.x, v.y * p->inverse.y, v.z * p->inverse.z};
}

/* C d^-1 */
static inline hw_mat3 ldl_weights(const ldl_block *b, const ldl_pivot *p) {
    return (hw_mat3){ldl_divide(p, (hw_vec3){b->xy[0][0], b->xy[1][0], b->xy[2][0]}),
                     ldl_divide(p, (hw_vec3){b->xy[0][1], b->xy[1][1], b->xy[2][1]}),
                     ldl_divide(p, (hw_vec3){b->z[0], b->z[1], b->z[2]})};
}

/* Takes C w from one column of the target. */
static inline void ldl_take(ldl_block *target, int column, const ldl_block *c, hw_vec3 w) {
    target->xy[column] -= c->xy[0] * w.x + c->xy[1] * w.y + c->xy[2] * w.z;
    target->z[column] -= c->z[0] * w.x + c->z[1] * w.y + c->z[2] * w.z;
}

static inline hw_vec3 ldl_apply(const ldl_block *c, hw_vec3 v) {
    ldl_pair xy = c->xy[0] * v.x + c->xy[1] * v.y + c->xy[2] * v.z;
    return (hw_vec3){xy[0], xy[1], c->z[0] * v.x + c->z[1] * v.y + c->z[2] * v.z};
}

static inline hw_vec3 ldl_apply_transposed(const ldl_block *c, hw_vec3 v) {
    return (hw_vec3){vec3_dot(ldl_column(c, 0), v), vec3_dot(ldl_column(c, 1), v),
                     vec3_dot(ldl_column(c, 2), v)};
}

/* d^-1 l^-1 v */
static inline hw_vec3 ldl_forward(const ldl_pivot *p, hw_vec3 v) {
    v.y -= p->yx * v.x;
    v.z = v.z - p->zx * v.x - p->zy * v.y;
    return ldl_divide(p, v);
}

/* l^-t v */
static inline hw_vec3 ldl_backward(const ldl_pivot *p, hw_vec3 v) {
    v.y -= p->zy * v.z;
    v.x = v.x - p->zx * v.z - p->yx * v.y;
    return v;
}

#endif
