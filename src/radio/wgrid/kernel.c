/* The taper is that of a Kaiser-Bessel window. Given the taper, the taps are a least-squares fit,
 * whose error is a third of the window's own and keeps falling as the band narrows.
 *
 * The even powers of t give symmetric taps, which fit cos(pi t f). The odd powers give
 * antisymmetric taps, which fit sin(pi t f). The two fits are independent. */
#include "radio/wgrid/kernel.h"

#include <complex.h>
#include <string.h>

enum {
    MAX_NODES = 2 * WGRID_MAX_SUPPORT + 2,
    MAX_UNKNOWNS = WGRID_MAX_SUPPORT / 2,
    SPARE_POWERS = 4,
};

/* Functions of f, sampled across the band. */
typedef struct {
    int nodes;
    double f[MAX_NODES];
    double wave[2][MAX_UNKNOWNS][MAX_NODES];        /* of taps j and support - 1 - j: even, odd */
    double target[WGRID_MAX_DEGREE + 1][MAX_NODES]; /* what each power of t should give */
} samples;

/* sinh(r) / r with r^2 = beta^2 - (pi support f)^2, expanded about the band's edge. */
static void design_taper(wgrid_kernel *kernel)
{
    double beta = M_PI * (kernel->support * (1 - kernel->band) - 0.25);
    double span = pow(M_PI * kernel->support * kernel->band, 2), edge = beta * beta - span;
    double series[WGRID_TAPER_TERMS + 2 * WGRID_MAX_SUPPORT] = {1}, scale = 1, at_centre = 0;
    int terms = WGRID_TAPER_TERMS + 2 * kernel->support;
    for (int k = 1; k < terms; k++)
        series[k] = series[k - 1] / (2 * k * (2 * k + 1));
    for (int power = 0; power < WGRID_TAPER_TERMS; power++, scale *= span) {
        for (int k = terms - 2; k >= power; k--)
            series[k] += edge * series[k + 1];
        at_centre += kernel->taper[power] = series[power] * scale;
    }
    for (int power = 0; power < WGRID_TAPER_TERMS; power++)
        kernel->taper[power] /= at_centre;
}

/* Chebyshev's series for exp(i z t), cut after this degree, is within the tolerance. */
static int degree_for(double z, double tolerance)
{
    int degree = 1;
    for (double rest = z * z / 4; rest > tolerance && degree < WGRID_MAX_DEGREE; degree++)
        rest *= z / 2 / (degree + 2);
    return degree;
}

/* Approximates cos(z t) + sin(z t): Taylor's series, less the Chebyshev terms above `degree`. */
static void economise(double z, int degree, double series[])
{
    int top = degree + SPARE_POWERS;
    series[0] = 1;
    for (int k = 1; k <= top; k++)
        series[k] = series[k - 1] * (k % 2 ? z : -z) / k;
    for (int n = top; n > degree; n--) {
        double term = series[n];
        for (int k = n; k >= 2; k -= 2) {
            term *= -(double)(k * (k - 1)) / ((n - k + 2) * (n + k - 2));
            series[k - 2] -= term;
        }
    }
}

static void take_samples(const wgrid_kernel *kernel, samples *s)
{
    s->nodes = 2 * kernel->support + 2;
    for (int node = 0; node < s->nodes; node++) {
        double f = s->f[node] = kernel->band * sin(M_PI / 2 * node / (s->nodes - 1));
        double complex step = cexp(2 * M_PI * I * f);
        double complex wave = 2 * cexp(-M_PI * I * (kernel->support - 1) * f);
        wave /= wgrid_taper(kernel, f);
        for (int j = 0; 2 * j < kernel->support; j++, wave *= step) {
            bool is_middle = 2 * j + 1 == kernel->support;
            s->wave[0][j][node] = is_middle ? creal(wave) / 2 : creal(wave);
            s->wave[1][j][node] = is_middle ? 0 : cimag(wave);
        }
        double series[WGRID_MAX_DEGREE + SPARE_POWERS + 1] = {0};
        economise(M_PI * f, kernel->degree, series);
        for (int power = 0; power <= kernel->degree; power++)
            s->target[power][node] = series[power];
    }
}

static double dot(const double *a, const double *b, int n)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Removes from x its parts along `count` orthonormal vectors, and gives their sizes. */
static void project(double basis[][MAX_NODES], int count, int nodes, double *x, double *parts)
{
    for (int j = 0; j < count; j++) {
        parts[j] = dot(basis[j], x, nodes);
        for (int node = 0; node < nodes; node++)
            x[node] -= parts[j] * basis[j][node];
    }
}

/* Least squares by modified Gram-Schmidt, for the powers of one parity. */
static void fit_taps(const samples *s, int parity, wgrid_kernel *kernel)
{
    int unknowns = (kernel->support + 1 - parity) / 2;
    double basis[MAX_UNKNOWNS][MAX_NODES], triangle[MAX_UNKNOWNS][MAX_UNKNOWNS] = {{0}};
    memcpy(basis, s->wave[parity], sizeof basis);
    for (int j = 0; j < unknowns; j++) {
        project(basis, j, s->nodes, basis[j], triangle[j]);
        triangle[j][j] = sqrt(dot(basis[j], basis[j], s->nodes));
        for (int node = 0; node < s->nodes; node++)
            basis[j][node] /= triangle[j][j];
    }
    for (int power = parity; power <= kernel->degree; power += 2) {
        double rest[MAX_NODES], *taps = kernel->taps[power];
        memcpy(rest, s->target[power], sizeof rest);
        project(basis, unknowns, s->nodes, rest, taps);
        for (int j = unknowns - 1; j >= 0; j--) {
            for (int later = j + 1; later < unknowns; later++)
                taps[j] -= triangle[later][j] * taps[later];
            taps[j] /= triangle[j][j];
            taps[kernel->support - 1 - j] = parity ? -taps[j] : taps[j];
        }
    }
}

/* Makes `quality` cover the kernel at t and -t. A NaN stays in it. */
static void measure_at(const wgrid_kernel *kernel, const samples *s, double t,
                       wgrid_quality *quality)
{
    double parts[2][WGRID_MAX_SUPPORT] = {{0}}, t_power = 1, energy = 0;
    for (int power = 0; power <= kernel->degree; power++, t_power *= t)
        for (int j = 0; j < kernel->support; j++)
            parts[power % 2][j] += t_power * kernel->taps[power][j];
    for (int j = 0; j < kernel->support; j++)
        energy += pow(parts[0][j] + parts[1][j], 2);
    quality->gain = fmax(quality->gain, sqrt(energy) / kernel->taper[0]);
    for (int node = 0; node < s->nodes; node++) {
        double re = cos(M_PI * t * s->f[node]), im = sin(M_PI * t * s->f[node]);
        for (int j = 0; 2 * j < kernel->support; j++) {
            re -= parts[0][j] * s->wave[0][j][node];
            im -= parts[1][j] * s->wave[1][j][node];
        }
        double error = sqrt(re * re + im * im);
        quality->error = WK_MAX(quality->error, error);
    }
}

wgrid_quality wgrid_design_kernel(int support, double band, double tolerance, wgrid_kernel *kernel)
{
    *kernel = (wgrid_kernel){
        .support = support, .band = band, .degree = degree_for(M_PI * band, tolerance / 5)};
    design_taper(kernel);
    samples s = {0};
    take_samples(kernel, &s);
    fit_taps(&s, 0, kernel);
    fit_taps(&s, 1, kernel);
    wgrid_quality quality = {0, 0};
    for (int step = 0; step <= 4; step++)
        measure_at(kernel, &s, step / 4.0, &quality);
    return quality;
}
