/* Made by tools/coefficients/log.sollya, which says what each constant is. */
#ifndef WK_VMATH_COEFFICIENTS_LOG_H
#define WK_VMATH_COEFFICIENTS_LOG_H

#include "vmath/arithmetic.h"

#if WK_BITS == 32
static const real LOG_LOWEST_MANTISSA = 0x1.78p-1;
static const _Alignas(64) real log_inverses[] = {
    0x1.58p0, 0x1.48p0, 0x1.38p0,  0x1.3p0,  0x1.28p0,  0x1.18p0,  0x1.1p0,  0x1.08p0,
    0x1p0,    0x1.ep-1, 0x1.c8p-1, 0x1.bp-1, 0x1.98p-1, 0x1.88p-1, 0x1.7p-1, 0x1.6p-1};
/* What a logarithm in one base needs. The high parts add up exactly. */
typedef struct {
    real centre[16], centre_high[16], centre_low[16]; /* -log(log_inverses[j]) */
    real octave, octave_high, octave_low;             /* log 2 */
    real slope;
    series beyond_slope; /* log(1 + r) = r slope + r beyond_slope(r) */
    series whole;        /* log(1 + r) = r whole(r), for the fast class */
} log_base;
static const _Alignas(64) log_base base_e = {
    {-0x1.2e8e2cp-2, -0x1.fb9186p-3, -0x1.9525aap-3, -0x1.5ff308p-3, -0x1.29553p-3, -0x1.6f0d28p-4,
     -0x1.f0a30cp-5, -0x1.f829bp-6, 0, 0x1.08598cp-4, 0x1.da7276p-4, 0x1.5bf406p-3, 0x1.d1038p-3,
     0x1.1178e8p-2, 0x1.522aep-2, 0x1.7fafa4p-2},
    {-0x1.2e9p-2, -0x1.fb9p-3, -0x1.9528p-3, -0x1.5ffp-3, -0x1.2958p-3, -0x1.6f1p-4, -0x1.f0ap-5,
     -0x1.f84p-6, 0, 0x1.086p-4, 0x1.da7p-4, 0x1.5bf8p-3, 0x1.d1p-3, 0x1.1178p-2, 0x1.522cp-2,
     0x1.7fbp-2},
    {0x1.d451eep-18, -0x1.86d5e4p-19, 0x1.2b185ep-18, -0x1.83853cp-18, 0x1.683fp-18, 0x1.6ba8d4p-19,
     -0x1.86008cp-20, 0x1.64f188p-18, 0, -0x1.9d2988p-18, 0x1.3b1c22p-19, -0x1.fca55ep-18,
     0x1.bf932ap-18, 0x1.d044fcp-19, -0x1.1f8c76p-18, -0x1.7109fap-20},
    0x1.62e43p-1,
    0x1.62e4p-1,
    0x1.7f7d1cp-20,
    0x1p0,
    /* Relative error below 2^-31 */
    {5, {0, -0x1.fffffcp-2, 0x1.55552p-2, -0x1.003a0ap-2, 0x1.9c324cp-3}},
    /* Relative error below 2^-24 */
    {4, {0x1p0, -0x1.ffffcap-2, 0x1.558378p-2, -0x1.01aee4p-2}}};
static const _Alignas(64) log_base base_2 = {
    {-0x1.b47ecp-2, -0x1.6e221cp-2, -0x1.24407ap-2, -0x1.fbc16cp-3, -0x1.acf5e2p-3, -0x1.08c588p-3,
     -0x1.663f7p-4, -0x1.6bad38p-5, 0, 0x1.7d604ap-4, 0x1.563dc2p-3, 0x1.f5fd8ap-3, 0x1.4f6fbcp-2,
     0x1.8a898p-2, 0x1.e7df6p-2, 0x1.14c56p-1},
    {-0x1.b48p-2, -0x1.6e24p-2, -0x1.244p-2, -0x1.fbcp-3, -0x1.acf8p-3, -0x1.08c8p-3, -0x1.664p-4,
     -0x1.6bap-5, 0, 0x1.7d6p-4, 0x1.564p-3, 0x1.f6p-3, 0x1.4f7p-2, 0x1.8a88p-2, 0x1.e7ep-2,
     0x1.14c6p-1},
    {0x1.408c78p-18, 0x1.e3263p-18, -0x1.eac382p-20, -0x1.6b9026p-19, 0x1.0e9258p-18,
     0x1.3b992cp-18, 0x1.20a6dep-21, -0x1.a6eb1ep-18, 0, 0x1.25b3eep-22, -0x1.1eb002p-18,
     -0x1.3ab7cep-18, -0x1.134c4ep-20, 0x1.80abfcp-18, -0x1.40358ep-19, -0x1.3e032ep-18},
    0x1p0,
    0x1p0,
    0,
    0x1.715476p0,
    /* Relative error below 2^-30 */
    {5, {0x1.4ae0cp-26, -0x1.715474p-1, 0x1.ec7048p-2, -0x1.71a322p-2, 0x1.2989eap-2}},
    /* Relative error below 2^-24 */
    {4, {0x1.715476p0, -0x1.715452p-1, 0x1.ecb998p-2, -0x1.7396ep-2}}};
static const _Alignas(64) log_base base_10 = {
    {-0x1.06cbd6p-3, -0x1.b8de4ep-4, -0x1.5fe804p-4, -0x1.31b306p-4, -0x1.02428cp-4, -0x1.3ed11ap-5,
     -0x1.af5f92p-6, -0x1.b5e908p-7, 0, 0x1.cb38fcp-6, 0x1.9c197ap-5, 0x1.2e3a74p-4, 0x1.93e7dep-4,
     0x1.db11eep-4, 0x1.25ba82p-3, 0x1.4d43f8p-3},
    {-0x1.06c8p-3, -0x1.b8ep-4, -0x1.5ffp-4, -0x1.31bp-4, -0x1.024p-4, -0x1.3eep-5, -0x1.af4p-6,
     -0x1.b6p-7, 0, 0x1.cb4p-6, 0x1.9c2p-5, 0x1.2e4p-4, 0x1.93ep-4, 0x1.db1p-4, 0x1.25b8p-3,
     0x1.4d4p-3},
    {-0x1.eb3d36p-18, 0x1.b2c54cp-20, 0x1.feddd4p-18, -0x1.82ae24p-19, -0x1.460f84p-19,
     0x1.dcccb4p-18, -0x1.f92bp-18, 0x1.6f714ep-19, 0, -0x1.c0cc9ep-20, -0x1.a1504p-19,
     -0x1.62fd22p-18, 0x1.f783fp-18, 0x1.ed766ap-20, 0x1.410ad8p-18, 0x1.fc13aep-18},
    0x1.344136p-2,
    0x1.344p-2,
    0x1.3509f8p-18,
    0x1.bcb7b2p-2,
    /* Relative error below 2^-31 */
    {5, {-0x1.5b235ep-27, -0x1.bcb7aep-3, 0x1.287a46p-3, -0x1.bd1b2p-4, 0x1.661b5ap-4}},
    /* Relative error below 2^-24 */
    {4, {0x1.bcb7bp-2, -0x1.bcb78ep-3, 0x1.28afacp-3, -0x1.beec2ap-4}}};
/* Relative error below 2^-36 */
static const series pow_series = {4,
                                  {0x1.555552p-2, -0x1.ffff74p-3, 0x1.99fc68p-3, -0x1.5853b6p-3}};
/* Relative error below 2^-30 */
static const series pow_fast_series = {3, {0x1.555526p-2, -0x1.00281ep-2, 0x1.9c7036p-3}};
#else
static const real LOG_LOWEST_MANTISSA = 0x1.78p-1;
static const _Alignas(64) real log_inverses[] = {
    0x1.58p0, 0x1.48p0, 0x1.38p0,  0x1.3p0,  0x1.28p0,  0x1.18p0,  0x1.1p0,  0x1.08p0,
    0x1p0,    0x1.ep-1, 0x1.c8p-1, 0x1.bp-1, 0x1.98p-1, 0x1.88p-1, 0x1.7p-1, 0x1.6p-1};
/* What a logarithm in one base needs. The high parts add up exactly. */
typedef struct {
    real centre[16], centre_high[16], centre_low[16]; /* -log(log_inverses[j]) */
    real octave, octave_high, octave_low;             /* log 2 */
    real slope;
    series beyond_slope; /* log(1 + r) = r slope + r beyond_slope(r) */
    series whole;        /* log(1 + r) = r whole(r), for the fast class */
} log_base;
static const _Alignas(64) log_base base_e = {
    {-0x1.2e8e2bae11d31p-2, -0x1.fb9186d5e3e2bp-3, -0x1.9525a9cf456b4p-3, -0x1.5ff3070a793d4p-3,
     -0x1.29552f81ff523p-3, -0x1.6f0d28ae56b4cp-4, -0x1.f0a30c01162a6p-5, -0x1.f829b0e7833p-6, 0,
     0x1.08598b59e3a07p-4, 0x1.da727638446a2p-4, 0x1.5bf406b543db2p-3, 0x1.d1037f2655e7bp-3,
     0x1.1178e8227e47cp-2, 0x1.522ae0738a3d8p-2, 0x1.7fafa3bd8151cp-2},
    {-0x1.2e8e2bae12p-2, -0x1.fb9186d5e4p-3, -0x1.9525a9cf46p-3, -0x1.5ff3070a7ap-3,
     -0x1.29552f82p-3, -0x1.6f0d28ae58p-4, -0x1.f0a30c0118p-5, -0x1.f829b0e78p-6, 0,
     0x1.08598b59e4p-4, 0x1.da72763844p-4, 0x1.5bf406b544p-3, 0x1.d1037f2656p-3, 0x1.1178e8227ep-2,
     0x1.522ae0738ap-2, 0x1.7fafa3bd81p-2},
    {0x1.67b1e99b72bd8p-45, 0x1.d572aab993c87p-47, 0x1.297137d9f158fp-44, 0x1.8586f183bebf2p-44,
     0x1.5b967f4471dfcp-44, 0x1.4b4641b664613p-44, 0x1.d599e83368e91p-45, -0x1.980267c7e09e4p-45, 0,
     -0x1.7e5dd7009902cp-46, 0x1.a89401fa71733p-46, -0x1.27023eb68981cp-46, -0x1.84a7e75b6f6e4p-47,
     0x1.1ef78ce2d07f2p-44, 0x1.ebe708164c759p-45, 0x1.46fb79bf6d4cbp-44},
    0x1.62e42fefa39efp-1,
    0x1.62e42fefa38p-1,
    0x1.ef35793c7673p-45,
    0x1p0,
    /* Relative error below 2^-61 */
    {10,
     {0, -0x1p-1, 0x1.55555555554cp-2, -0x1.fffffffffdef4p-3, 0x1.9999999c21119p-3,
      -0x1.5555558383514p-3, 0x1.24922d5a4167bp-3, -0x1.fffd90cbe38a5p-4, 0x1.c81046467a227p-4,
      -0x1.9ef5fac213258p-4}},
    /* Relative error below 2^-55 */
    {9,
     {0x1p0, -0x1.fffffffffffb2p-2, 0x1.55555555548e7p-2, -0x1.00000000ee773p-2,
      0x1.999999c33f01bp-3, -0x1.55553c8f170d7p-3, 0x1.24910dabb1c02p-3, -0x1.007af2d1c46a1p-3,
      0x1.ccf92df207bebp-4}}};
static const _Alignas(64) log_base base_2 = {
    {-0x1.b47ebf73882a1p-2, -0x1.6e221cd9d0cdep-2, -0x1.24407ab0e073ap-2, -0x1.fbc16b902680ap-3,
     -0x1.acf5e2db4ec94p-3, -0x1.08c588cda79e4p-3, -0x1.663f6fac91316p-4, -0x1.6bad3758efd87p-5, 0,
     0x1.7d60496cfbb4cp-4, 0x1.563dc29ffacb2p-3, 0x1.f5fd8a9063e35p-3, 0x1.4f6fbb2cec598p-2,
     0x1.8a8980abfbd32p-2, 0x1.e7df5fe538ab3p-2, 0x1.14c560fe68af9p-1},
    {-0x1.b47ebf7388p-2, -0x1.6e221cd9d1p-2, -0x1.24407ab0ep-2, -0x1.fbc16b9026p-3,
     -0x1.acf5e2db4ep-3, -0x1.08c588cda8p-3, -0x1.663f6fac9p-4, -0x1.6bad3758fp-5, 0,
     0x1.7d60496cfcp-4, 0x1.563dc29ffap-3, 0x1.f5fd8a9064p-3, 0x1.4f6fbb2cecp-2, 0x1.8a8980abfcp-2,
     0x1.e7df5fe539p-2, 0x1.14c560fe688p-1},
    {-0x1.50520a377c7ecp-45, 0x1.90d43956fa5d8p-45, -0x1.ce60916e52e91p-44, -0x1.0144751b3314fp-44,
     -0x1.927dfc23d978p-44, 0x1.871a7610e40bdp-45, -0x1.3167ccc538261p-44, 0x1.3c6764fc87b4ap-48, 0,
     -0x1.2ce6312ebb81dp-46, 0x1.964190e41bca7p-44, -0x1.cb6f70109b0f1p-47, 0x1.661e393a16b95p-44,
     -0x1.66cccab240e9p-45, -0x1.532c412ba94dbp-44, 0x1.7c407050799bfp-44},
    0x1p0,
    0x1p0,
    0,
    0x1.71547652b82fep0,
    /* Relative error below 2^-61 */
    {10,
     {0x1.777d0ffda0d24p-56, -0x1.71547652b82fep-1, 0x1.ec709dc3a0322p-2, -0x1.71547652b717bp-2,
      0x1.2776c510d273dp-2, -0x1.ec709dfd9be3dp-3, 0x1.a6173a44c300dp-3, -0x1.7152da775396fp-3,
      0x1.48fb8f92546a1p-3, -0x1.2b1b744853137p-3}},
    /* Relative error below 2^-54 */
    {9,
     {0x1.71547652b82fep0, -0x1.71547652b82c4p-1, 0x1.ec709dc3a0384p-2, -0x1.715476541895p-2,
      0x1.2776c51ee52d4p-2, -0x1.ec7079731ef0bp-3, 0x1.a61623dda182dp-3, -0x1.72073c11df032p-3,
      0x1.4ba89a462f5dp-3}}};
static const _Alignas(64) log_base base_10 = {
    {-0x1.06cbd67a6c3b6p-3, -0x1.b8de4d3ab3d98p-4, -0x1.5fe80488af4fdp-4, -0x1.31b3055c47118p-4,
     -0x1.02428c1f08016p-4, -0x1.3ed1199a5e425p-5, -0x1.af5f92b00e61p-6, -0x1.b5e908eb1379p-7, 0,
     0x1.cb38fccd8bfdbp-6, 0x1.9c197abf00dd7p-5, 0x1.2e3a740b7800fp-4, 0x1.93e7de0fc3e8p-4,
     0x1.db11ed766abf4p-4, 0x1.25ba8215af7fcp-3, 0x1.4d43f8275a483p-3},
    {-0x1.06cbd67a6cp-3, -0x1.b8de4d3ab4p-4, -0x1.5fe80488bp-4, -0x1.31b3055c48p-4,
     -0x1.02428c1f08p-4, -0x1.3ed1199a6p-5, -0x1.af5f92b01p-6, -0x1.b5e908eb2p-7, 0,
     0x1.cb38fccd9p-6, 0x1.9c197abfp-5, 0x1.2e3a740b78p-4, 0x1.93e7de0fc4p-4, 0x1.db11ed766cp-4,
     0x1.25ba8215bp-3, 0x1.4d43f8275ap-3},
    {-0x1.db2a2c6287ecp-46, 0x1.340511b402e0ap-47, 0x1.606adb567e739p-45, 0x1.dcffc97be8c9cp-45,
     -0x1.5ea6bc2bc8c2cp-52, 0x1.bdafc8ad828b8p-45, 0x1.9f05921f59258p-46, 0x1.90dfe0d1601cap-44, 0,
     -0x1.00925a535ae72p-44, 0x1.badcf3d6e4566p-46, 0x1.d288560689912p-53, -0x1.80743406505e6p-48,
     -0x1.40bcd23c3e44cp-44, -0x1.007bf2d8bf07ap-44, 0x1.20ca9a2bcc728p-45},
    0x1.34413509f79ffp-2,
    0x1.34413509f8p-2,
    -0x1.80433b83b532ap-44,
    0x1.bcb7b1526e50ep-2,
    /* Relative error below 2^-61 */
    {10,
     {0x1.95355baaafad3p-57, -0x1.bcb7b1526e50fp-3, 0x1.287a7636f42fp-3, -0x1.bcb7b152690dcp-4,
      0x1.63c6277722a88p-4, -0x1.287a76850f681p-4, 0x1.fc3f788730f17p-5, -0x1.bcb447a072f4ap-5,
      0x1.8c1c392c077efp-5, -0x1.6a68ba8c58f67p-5}},
    /* Relative error below 2^-54 */
    {9,
     {0x1.bcb7b1526e50ep-2, -0x1.bcb7b1526e4c6p-3, 0x1.287a7636f4b7p-3, -0x1.bcb7b15420106p-4,
      0x1.63c6277ac30fep-4, -0x1.287a600a7eb4p-4, 0x1.fc3ea97931f3ap-5, -0x1.bd906f6410b82p-5,
      0x1.8e85db0defecbp-5}}};
/* Relative error below 2^-69 */
static const series pow_series = {
    10,
    {0x1.5555555555555p-2, -0x1.000000000000ep-2, 0x1.999999999abfcp-3, -0x1.5555555521d6ep-3,
     0x1.2492491aac1f4p-3, -0x1.0000020acbaf4p-3, 0x1.c71ca677b875cp-4, -0x1.998845119b553p-4,
     0x1.7497ff8ce8797p-4, -0x1.6fde023de524bp-4}};
/* Relative error below 2^-67 */
static const series pow_fast_series = {
    9,
    {0x1.5555555555556p-2, -0x1.ffffffffffe7p-3, 0x1.9999999994b81p-3, -0x1.555555583880dp-3,
     0x1.2492496d3e6cfp-3, -0x1.ffffc6a3bb40bp-4, 0x1.c719506d94425p-4, -0x1.9a8479d6d1cd6p-4,
     0x1.7a65455dadb26p-4}};
#endif

#endif
