/* Transforms between the stack and the image, skipping the rows that hold nothing and the columns
 * that fall outside the image. Along u the strips go into a halfway array; along v that goes into
 * the image's lines. A mirrored layer joins on the way, conjugated and with v negated. */
#include "radio/wgrid/cpu/cis.h"

#include "radio/wgrid/cpu/kernels.h"
#include "simd/transpose.h"

enum {
    STRIP = WGRID_STRIP,
    SQUARE = 2 * STRIP * STRIP, /* reals in a strip's part of a group of lines */
    BLOCK_ROW = 2 * WGRID_BLOCK,
};

/* STRIP lines of cells, and one more on the other side of the transform. */
typedef struct {
    real *lines, *single;
    size_t pitch;
    real *angle;
    complex_real *screen;
} workspace;

/* The spare cells keep lines from sharing cache sets, and let a mirrored strip pass the end. */
static size_t pitch_for(int cells)
{
    return 2 * (size_t)(cells + STRIP);
}

static size_t workspace_bytes(const wgrid_geometry *g)
{
    return (STRIP + 3) * pitch_for(WK_MAX(g->u.cells, g->v.cells)) * sizeof(real);
}

WK_INLINE workspace lay_out(real *memory, int cells)
{
    size_t pitch = pitch_for(cells);
    real *single = memory + STRIP * pitch;
    return (workspace){memory, single, pitch, single + pitch, (complex_real *)(single + 2 * pitch)};
}

WK_INLINE real *square_of(const wgrid_plane_job *job, size_t group, size_t strip)
{
    return (real *)job->halfway + (group * job->strip_count + strip) * SQUARE;
}

/* Along u */

/* Adds row `row` of a strip to a line of cells, or fills it from the line. */
WK_INLINE void exchange_row(const wgrid_plane_job *job, wgrid_strip strip, int row, real *line,
                            bool to_line)
{
    const wgrid_axis *u = &job->plan->layout.geometry.u;
    const uint32_t *entries = wgrid_block_row(job->stack, strip.layer, strip.v);
    size_t offset = (job->polarisation * WGRID_BLOCK + strip.v % WGRID_BLOCK + row) * BLOCK_ROW;
    int cell = wgrid_wrap(-u->zero, u->cells), cells = u->cells, across = job->stack->across;
    for (int block = 0; block < across; block++) {
        if (entries[block]) {
            real *stored = (real *)wgrid_block_cells(job->stack, entries[block]) + offset;
            real *wrapped = line + 2 * cell;
            UNROLL
            for (int i = 0; i < BLOCK_ROW; i += LANES)
                if (to_line)
                    v_store(wrapped + i, v_load(wrapped + i) + v_load(stored + i));
                else
                    v_store(stored + i, v_load(wrapped + i));
        }
        cell = cell + WGRID_BLOCK == cells ? 0 : cell + WGRID_BLOCK;
    }
}

WK_INLINE void exchange_squares(const wgrid_plane_job *job, size_t strip, workspace space,
                                bool to_halfway)
{
    const wgrid_geometry *g = &job->plan->layout.geometry;
    int cell = wgrid_wrap(wgrid_first_line(g) - g->nx / 2, g->u.cells);
    for (size_t group = 0, groups = wgrid_line_groups(g); group < groups; group++) {
        real *square = square_of(job, group, strip);
        UNROLL
        for (int i = 0; i < SQUARE; i += LANES) {
            real *cells = space.lines + i / (2 * STRIP) * space.pitch + 2 * cell + i % (2 * STRIP);
            if (to_halfway)
                v_stream(square + i, v_load(cells));
            else
                v_store(cells, v_load(square + i));
        }
        cell = cell + STRIP == g->u.cells ? 0 : cell + STRIP;
    }
    v_stream_fence();
}

static void WK_NAME(strip_to_halfway)(void *context, size_t strip, void *memory)
{
    const wgrid_plane_job *job = context;
    workspace space = lay_out(memory, job->plan->layout.geometry.u.cells);
    for (int row = 0; row < STRIP; row++) {
        memset(space.single, 0, space.pitch * sizeof(real));
        exchange_row(job, job->strips[strip], row, space.single, true);
        wk_fft_run(job->along_u, space.single, space.lines + row * space.pitch);
    }
    exchange_squares(job, strip, space, true);
}

static void WK_NAME(halfway_to_strip)(void *context, size_t strip, void *memory)
{
    const wgrid_plane_job *job = context;
    workspace space = lay_out(memory, job->plan->layout.geometry.u.cells);
    memset(space.lines, 0, STRIP * space.pitch * sizeof(real));
    exchange_squares(job, strip, space, false);
    for (int row = 0; row < STRIP; row++) {
        wk_fft_run(job->along_u, space.lines + row * space.pitch, space.single);
        exchange_row(job, job->strips[strip], row, space.single, false);
    }
}

/* Along v */

/* Adds a square to the lines at `cells`, transposed; or fills it from them. */
WK_INLINE void exchange_square(real *square, real *cells, size_t pitch, bool mirrored,
                               bool to_lines)
{
    for (int v = 0; v < STRIP; v += PAIRS)
        for (int x = 0; x < STRIP; x += PAIRS) {
            real *in_square[PAIRS], *in_lines[PAIRS];
            vreal part[PAIRS];
            UNROLL
            for (int i = 0; i < PAIRS; i++) {
                in_square[i] = square + 2 * ((mirrored ? STRIP - 1 - v - i : v + i) * STRIP + x);
                in_lines[i] = cells + (x + i) * pitch + 2 * v;
                part[i] = v_load(to_lines ? in_square[i] : in_lines[i]);
                part[i] = mirrored ? v_conj(part[i]) : part[i];
            }
            v_transpose_pairs(part);
            UNROLL
            for (int i = 0; i < PAIRS; i++)
                if (to_lines)
                    v_store(in_lines[i], v_load(in_lines[i]) + part[i]);
                else
                    v_store(in_square[i], part[i]);
        }
}

WK_INLINE void exchange_group(const wgrid_plane_job *job, size_t group, workspace space,
                              bool to_lines)
{
    const wgrid_axis *v = &job->plan->layout.geometry.v;
    for (size_t strip = 0; strip < job->strip_count; strip++) {
        real *square = square_of(job, group, strip);
        int first = job->strips[strip].v - v->zero;
        if (job->strips[strip].layer % 2)
            exchange_square(square, space.lines + 2 * wgrid_wrap(1 - first - STRIP, v->cells),
                            space.pitch, true, to_lines);
        else
            exchange_square(square, space.lines + 2 * wgrid_wrap(first, v->cells), space.pitch,
                            false, to_lines);
    }
}

static void WK_NAME(find_screen)(const wgrid_plane_job *job, int x, workspace space)
{
    const wgrid_geometry g = job->plan->layout.geometry;
    int q = job->q;
#pragma omp simd
    for (int y = 0; y < g.ny; y++)
        space.angle[y] =
            (real)wgrid_screen_angle(wgrid_w_turns(&g, wgrid_radius_squared(&g, x, y)), q);
    cis(space.angle, space.screen, g.ny);
}

/* Adds the real part of cell times screen to each pixel, or does the adjoint. */
WK_INLINE void exchange_pixels(complex_real *cells, const complex_real *screen, real *pixels,
                               size_t count, bool deep, bool to_image)
{
#pragma omp simd
    for (size_t y = 0; y < count; y++) {
        if (to_image) {
            pixels[y] +=
                deep ? cells[y].re * screen[y].re - cells[y].im * screen[y].im : cells[y].re;
        } else {
            cells[y].re = deep ? pixels[y] * screen[y].re : pixels[y];
            cells[y].im = deep ? -pixels[y] * screen[y].im : 0;
        }
    }
}

/* The pixels before the middle of a line are at the end of its transform. */
WK_INLINE void exchange_line(const wgrid_plane_job *job, int x, workspace space, bool to_image)
{
    const wgrid_geometry *g = &job->plan->layout.geometry;
    size_t before = g->ny / 2, after = g->ny - before;
    complex_real *start = (complex_real *)space.single, *end = start + g->v.cells - before;
    real *pixels = (real *)job->image + (size_t)x * g->ny;
    if (g->deep) {
        WK_NAME(find_screen)(job, x, space);
        exchange_pixels(end, space.screen, pixels, before, true, to_image);
        exchange_pixels(start, space.screen + before, pixels + before, after, true, to_image);
    } else {
        exchange_pixels(end, NULL, pixels, before, false, to_image);
        exchange_pixels(start, NULL, pixels + before, after, false, to_image);
    }
}

static void WK_NAME(halfway_to_lines)(void *context, size_t group, void *memory)
{
    const wgrid_plane_job *job = context;
    const wgrid_geometry *g = &job->plan->layout.geometry;
    workspace space = lay_out(memory, g->v.cells);
    memset(space.lines, 0, STRIP * space.pitch * sizeof(real));
    exchange_group(job, group, space, true);
    int first = wgrid_first_line(g) + (int)group * STRIP;
    for (int x = WK_MAX(first, 0); x < WK_MIN(first + STRIP, g->nx); x++) {
        complex_real *line = (complex_real *)(space.lines + (x - first) * space.pitch);
        line[0].re += line[g->v.cells].re;
        line[0].im += line[g->v.cells].im;
        wk_fft_run(job->along_v, line, space.single);
        exchange_line(job, x, space, true);
    }
}

static void WK_NAME(lines_to_halfway)(void *context, size_t group, void *memory)
{
    const wgrid_plane_job *job = context;
    const wgrid_geometry *g = &job->plan->layout.geometry;
    workspace space = lay_out(memory, g->v.cells);
    memset(space.single, 0, space.pitch * sizeof(real));
    int first = wgrid_first_line(g) + (int)group * STRIP;
    for (int x = first; x < first + STRIP; x++) {
        complex_real *line = (complex_real *)(space.lines + (x - first) * space.pitch);
        if (x < 0 || x >= g->nx) {
            memset(line, 0, space.pitch * sizeof(real));
            continue;
        }
        exchange_line(job, x, space, false);
        wk_fft_run(job->along_v, space.single, line);
        line[g->v.cells] = line[0];
    }
    exchange_group(job, group, space, false);
}

/* Correction */

static void WK_NAME(correct)(void *context, size_t line, void *memory)
{
    wgrid_correction_job *job = context;
    const wk_wgrid_plan *plan = job->plan;
    const wgrid_geometry g = plan->layout.geometry;
    int x = (int)(line % g.nx);
    const double *factors = plan->correction_y;
    if (g.use_w) {
        double *with_w = memory;
#pragma omp simd
        for (int y = 0; y < g.ny; y++)
            with_w[y] = factors[y] * wgrid_w_correction(&g, &plan->layout.kernel_w,
                                                        wgrid_radius_squared(&g, x, y));
        factors = with_w;
    }
    const real *from = (const real *)job->from + line * g.ny;
    real *to = (real *)job->to + line * g.ny;
    double factor = plan->correction_x[x];
    ireal nonfinite = 0;
#pragma omp simd reduction(| : nonfinite)
    for (int y = 0; y < g.ny; y++) {
        real pixel = from[y] * (real)(factor * factors[y]);
        bool visible = factors[y] != 0;
        nonfinite |= visible & (pixel * 0 != 0);
        to[y] = visible ? pixel : 0;
    }
    if (nonfinite)
        job->nonfinite = true;
}

const wgrid_plane_kernels WK_NAME(wgrid_planes) = {
    workspace_bytes,           WK_NAME(strip_to_halfway), WK_NAME(halfway_to_lines),
    WK_NAME(lines_to_halfway), WK_NAME(halfway_to_strip), WK_NAME(correct)};
