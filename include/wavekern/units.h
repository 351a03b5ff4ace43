/* Quantities as people type them: a number and a unit, in any letter case. */
#ifndef WAVEKERN_UNITS_H
#define WAVEKERN_UNITS_H

#include <wavekern/core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wk_quantity {
    WK_QUANTITY_ANGLE,     /* To radians: rad, deg, arcmin, arcsec, mas, uas. A unit is required. */
    WK_QUANTITY_FLUX,      /* To janskys: Jy (the default), mJy, uJy. */
    WK_QUANTITY_UV,        /* To wavelengths: lambda (the default), klambda, Mlambda, Glambda. */
    WK_QUANTITY_FREQUENCY, /* To hertz: Hz (the default), kHz, MHz, GHz. */
    WK_QUANTITY_BYTES,     /* To bytes: kB, MB, GB, TB, KiB, MiB, GiB, TiB. A unit is required. */
    WK_QUANTITY_TIME,      /* To seconds: s (the default), ms, us. */
    WK_QUANTITY_DISTANCE,  /* To metres: m (the default), km, ft. */
    WK_QUANTITY_VELOCITY   /* To metres a second: m/s (the default), km/s, ft/s. */
} wk_quantity;

/* The result is finite. */
WK_API wk_status wk_quantity_parse(const char *text, wk_quantity kind, double *value);

/* The largest of deg, arcmin, arcsec, mas and uas that `radians` holds once or more. */
WK_API const char *wk_angle_unit(double radians, double *radians_per_unit);

/* Writes an ISO 8601 date and time, rounded down to the second. False, with `text` untouched, if
 * the time is 0 (unknown) or absurd. */
WK_API bool wk_format_time(double mjd_seconds, char text[20]);

#ifdef __cplusplus
}
#endif

#endif
