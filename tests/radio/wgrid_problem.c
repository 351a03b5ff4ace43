#include "wgrid_problem.h"

#include <complex.h>
#include <math.h>

#include "harness/harness.h"

static const double LIGHT_SPEED = 299792458;

static double *new_reals(size_t count)
{
    return guarded_array(count * sizeof(double), AT_PAGE_END);
}

static double *random_reals(size_t count, double low, double high)
{
    double *x = new_reals(count);
    for (size_t i = 0; i < count; i++)
        x[i] = (float)random_between(low, high);
    return x;
}

size_t vis_reals(const wgrid_problem *p)
{
    return 2 * p->options.polarisations * p->coverage.rows * p->coverage.channels;
}

size_t image_reals(const wgrid_problem *p)
{
    return p->options.polarisations * p->field.nx * p->field.ny;
}

wgrid_problem make_wgrid_problem(int bits, double epsilon, wgrid_recipe recipe)
{
    double width = recipe.width ? recipe.width : 0.1, reach = recipe.reach ? recipe.reach : 1;
    wgrid_problem p = {.bits = bits, .options = wk_wgrid_default_options()};
    p.field = (wk_wgrid_field){.nx = recipe.nx,
                               .ny = recipe.ny,
                               .cell_x = width / recipe.nx,
                               .cell_y = 0.9 * width / recipe.ny};
    p.options.epsilon = epsilon;
    p.options.polarisations = recipe.polarisations ? recipe.polarisations : 1;
    /* Wavelengths are about a metre, in channels that are close enough to share tiles. */
    p.frequency = new_reals(recipe.channels);
    for (size_t channel = 0; channel < recipe.channels; channel++)
        p.frequency[channel] = LIGHT_SPEED * (0.7 + 0.3 * (channel + 1) / recipe.channels);
    p.uvw = new_reals(3 * recipe.rows);
    double most[3] = {reach / 2 / p.field.cell_x, reach / 2 / p.field.cell_y,
                      recipe.w_turns * 4 / (width * width)};
    for (size_t i = 0; i < 3 * recipe.rows; i++)
        p.uvw[i] = most[i % 3] * random_between(-1, 1);
    p.coverage = (wk_wgrid_coverage){recipe.rows, recipe.channels, p.uvw, p.frequency, NULL};
    p.vis = random_reals(vis_reals(&p), -1, 1);
    p.weight = random_reals(vis_reals(&p) / 2, 0.5, 2);
    p.image = random_reals(image_reals(&p), -1, 1);
    return p;
}

/* The library's side */

static void *new_typed(const wgrid_problem *p, size_t count)
{
    return guarded_array(count * p->bits / 8, AT_PAGE_END);
}

static const void *narrow(const wgrid_problem *p, const double *x, size_t count)
{
    if (!x || p->bits == 64)
        return x;
    float *narrowed = new_typed(p, count);
    for (size_t i = 0; i < count; i++)
        narrowed[i] = (float)x[i];
    return narrowed;
}

static double *widen(const wgrid_problem *p, void *x, size_t count)
{
    if (p->bits == 64)
        return x;
    double *widened = new_reals(count);
    for (size_t i = 0; i < count; i++)
        widened[i] = ((float *)x)[i];
    return widened;
}

wk_wgrid_plan *plan_problem(const wgrid_problem *p)
{
    wk_wgrid_plan *plan;
    CHECK_OK((p->bits == 32 ? wk_wgrid_plan_f32 : wk_wgrid_plan_f64)(&p->coverage, &p->field,
                                                                     &p->options, &plan));
    return plan;
}

double *run_grid(const wgrid_problem *p, wk_wgrid_plan *plan)
{
    const void *vis = narrow(p, p->vis, vis_reals(p));
    const void *weight = narrow(p, p->weight, vis_reals(p) / 2);
    void *image = new_typed(p, image_reals(p));
    CHECK_OK(p->bits == 32 ? wk_wgrid_grid_f32(plan, vis, weight, image)
                           : wk_wgrid_grid_f64(plan, vis, weight, image));
    return widen(p, image, image_reals(p));
}

double *run_degrid(const wgrid_problem *p, wk_wgrid_plan *plan)
{
    const void *image = narrow(p, p->image, image_reals(p));
    const void *weight = narrow(p, p->weight, vis_reals(p) / 2);
    void *vis = new_typed(p, vis_reals(p));
    CHECK_OK(p->bits == 32 ? wk_wgrid_degrid_f32(plan, image, weight, vis)
                           : wk_wgrid_degrid_f64(plan, image, weight, vis));
    return widen(p, vis, vis_reals(p));
}

double *run_normal(const wgrid_problem *p, wk_wgrid_plan *plan)
{
    const void *model = narrow(p, p->image, image_reals(p));
    const void *weight = narrow(p, p->weight, vis_reals(p) / 2);
    void *image = new_typed(p, image_reals(p));
    CHECK_OK(p->bits == 32 ? wk_wgrid_normal_f32(plan, model, weight, image)
                           : wk_wgrid_normal_f64(plan, model, weight, image));
    return widen(p, image, image_reals(p));
}

/* The direct sums */

typedef struct {
    double l, m, n_minus_one, factor;
} direction;

static direction direction_of(const wgrid_problem *p, size_t pixel)
{
    const wk_wgrid_field *f = &p->field;
    long x = f->x_fastest ? pixel % f->nx : pixel / f->ny;
    long y = f->x_fastest ? pixel / f->nx : pixel % f->ny;
    x -= (long)f->nx / 2;
    y -= (long)f->ny / 2;
    direction d = {f->center_x + x * f->cell_x, f->center_y + y * f->cell_y, 0, 1};
    double squared = d.l * d.l + d.m * d.m;
    if (!p->options.use_w)
        return d;
    if (squared >= 1)
        return (direction){0};
    d.n_minus_one = expm1(log1p(-squared) / 2);
    d.factor = p->options.divide_by_n ? 1 / sqrt(1 - squared) : 1;
    return d;
}

/* The factor from a visibility to a pixel, weight included; zero if it is left out. */
static double complex response(const wgrid_problem *p, size_t index, direction d)
{
    size_t channels = p->coverage.channels, at = index % (p->coverage.rows * channels);
    const double *uvw = p->uvw + 3 * (at / channels);
    double weight = p->weight ? p->weight[index] : 1;
    if ((p->coverage.mask && !p->coverage.mask[at]) || !isfinite(uvw[0] + uvw[1] + uvw[2] + weight))
        return 0;
    double metres = (p->options.flip_u ? -d.l : d.l) * uvw[0] +
                    (p->options.flip_v ? -d.m : d.m) * uvw[1] -
                    (p->options.flip_w ? -d.n_minus_one : d.n_minus_one) * uvw[2];
    double turns = metres * p->frequency[at % channels] / LIGHT_SPEED;
    return weight * d.factor * cexp(2 * M_PI * I * (turns - rint(turns)));
}

static double *direct_sum(const wgrid_problem *p, bool to_image)
{
    size_t pixels = p->field.nx * p->field.ny, count = p->coverage.rows * p->coverage.channels;
    size_t reals = to_image ? image_reals(p) : vis_reals(p);
    double *sums = memset(new_reals(reals), 0, reals * sizeof *sums);
    for (size_t pixel = 0; pixel < image_reals(p); pixel++) {
        direction d = direction_of(p, pixel % pixels);
        size_t first = pixel / pixels * count;
        if (!to_image && (p->image[pixel] == 0 || d.factor == 0))
            continue;
        for (size_t i = first; i < first + count; i++) {
            double complex r = response(p, i, d);
            if (!to_image) {
                sums[2 * i] += p->image[pixel] * creal(r);
                sums[2 * i + 1] -= p->image[pixel] * cimag(r);
            } else if (!p->vis) {
                sums[pixel] += creal(r);
            } else if (isfinite(p->vis[2 * i] + p->vis[2 * i + 1])) {
                sums[pixel] += p->vis[2 * i] * creal(r) - p->vis[2 * i + 1] * cimag(r);
            }
        }
    }
    return sums;
}

double *direct_grid(const wgrid_problem *p)
{
    return direct_sum(p, true);
}

double *direct_degrid(const wgrid_problem *p)
{
    return direct_sum(p, false);
}

/* Checks */

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

double relative_error(const double *got, const double *want, size_t count)
{
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (got[i] - want[i]) * (got[i] - want[i]);
    return squares == 0 ? 0 : sqrt(squares / dot(want, want, count));
}

void check_adjoint(const wgrid_problem *p, const double *dirty, const double *predicted)
{
    size_t pixels = image_reals(p), reals = vis_reals(p);
    double size = sqrt(dot(dirty, dirty, pixels) * dot(p->image, p->image, pixels)) +
                  sqrt(dot(predicted, predicted, reals) * dot(p->vis, p->vis, reals));
    if (isfinite(size))
        CHECK_NEAR(dot(dirty, p->image, pixels), dot(p->vis, predicted, reals),
                   size * (p->bits == 32 ? 1e-6 : 1e-13));
}

static wk_wgrid_info check_against(const wgrid_problem *p, const double *wanted_dirty,
                                   const double *wanted_vis)
{
    wk_wgrid_plan *plan = plan_problem(p);
    double *predicted = run_degrid(p, plan), *dirty = run_grid(p, plan);
    wk_wgrid_info info = wk_wgrid_describe(plan);
    wk_wgrid_destroy(plan);
    double grid_error = relative_error(dirty, wanted_dirty, image_reals(p));
    double degrid_error = relative_error(predicted, wanted_vis, vis_reals(p));
    CHECK_THAT(
        grid_error <= p->options.epsilon && degrid_error <= p->options.epsilon,
        "f%d, %zu rows, %zu x %zu, support %d and %d, %zu planes: errors %.3g and %.3g exceed %.3g",
        p->bits, p->coverage.rows, p->field.nx, p->field.ny, info.support, info.support_w,
        info.planes, grid_error, degrid_error, p->options.epsilon);
    if (p->vis)
        check_adjoint(p, dirty, predicted);
    return info;
}

wk_wgrid_info check_wgrid_problem(const wgrid_problem *p)
{
    return check_against(p, direct_grid(p), direct_degrid(p));
}

/* Each of `count` items, `copies` times over. NULL stays NULL. */
static void *repeated(const void *items, size_t count, size_t bytes, size_t copies)
{
    char *all = items ? guarded_array(count * copies * bytes, AT_PAGE_END) : NULL;
    for (size_t i = 0; all && i < count * copies; i++)
        memcpy(all + i * bytes, (const char *)items + i / copies * bytes, bytes);
    return all;
}

wk_wgrid_info check_repeated_problem(const wgrid_problem *p, size_t copies)
{
    size_t rows = p->coverage.rows, lines = p->options.polarisations * rows;
    size_t channels = p->coverage.channels, line_bytes = channels * sizeof(double);
    wgrid_problem many = *p;
    many.coverage.rows *= copies;
    many.coverage.uvw = repeated(p->uvw, rows, 3 * sizeof(double), copies);
    many.coverage.mask = repeated(p->coverage.mask, rows, channels, copies);
    many.vis = repeated(p->vis, lines, 2 * line_bytes, copies);
    many.weight = repeated(p->weight, lines, line_bytes, copies);
    double *dirty = direct_grid(p);
    for (size_t i = 0; i < image_reals(p); i++)
        dirty[i] *= (double)copies;
    return check_against(&many, dirty, repeated(direct_degrid(p), lines, 2 * line_bytes, copies));
}
