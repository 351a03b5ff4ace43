#include "seismic/section.h"
#include "seismic/velocity_field.h"

static const char *output, *velocity;
static int interval;

static const struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &output, 0,
     "a field as .sgy, .su, .npy or .png; or the picks as .csv or sunmo's .par", "OUT"},
    {"velocity", 0, POPT_ARG_STRING, &velocity, 0, VELOCITY_HELP, "PICKS"},
    {"interval", 0, POPT_ARG_NONE, &interval, 0, "Dix interval velocities, in place of RMS", NULL},
    SEISMIC_INPUT_OPTIONS,
    POPT_TABLEEND};

typedef struct {
    seismic_input input;
    wk_pick_table picks;
    velocity_field field;
    section *section;
} field_job;

static wk_status begin(void *context, const wk_survey *survey, size_t *result_bytes)
{
    field_job *job = context;
    section_kind kind = {interval ? "Interval velocity" : "RMS velocity", "Velocity (m/s)"};
    *result_bytes = survey->samples * sizeof(float);
    return section_open(output, kind, &job->input, survey, &job->section);
}

static wk_status compute(const void *context, const pipeline_batch *batch)
{
    const field_job *job = context;
    float *velocities = batch->results;
    WK_TRY(velocity_field_sample(&job->field, batch, velocities));
    for (size_t i = 0; interval && i < batch->count; i++, velocities += batch->survey->samples)
        WK_TRY(wk_interval_velocity_f32(velocities, batch->gathers[i].axis, velocities));
    return WK_OK;
}

static wk_status emit(void *context, const pipeline_batch *batch)
{
    return section_add_batch(((field_job *)context)->section, batch, batch->results);
}

static wk_status write_velocities(field_job *job, bool as_picks)
{
    WK_TRY(seismic_input_open(&job->input, output));
    WK_TRY(picks_from_option("--velocity", velocity, &job->input, output, &job->picks));
    if (as_picks)
        return wk_picks_write(output, job->input.layout->unit, &job->picks);
    WK_TRY(velocity_field_make(&job->picks, &job->field));
    pipeline_job steps = {.label = "Velocity field",
                          .context = job,
                          .begin = begin,
                          .compute = compute,
                          .emit = emit};
    return pipeline_run(&job->input, &steps);
}

static int run(int argc, const char **argv)
{
    field_job job = {.input = seismic_input_from_arguments(argc, argv, options)};
    if (!velocity)
        cli_usage_error("give the picks with --velocity; 'wavekern pick' makes them");
    require_cpu(job.input.run);
    output = seismic_output_path(output);
    bool as_picks = has_extension(output, ".csv") || has_extension(output, ".par") ||
                    has_extension(output, ".sunmo");
    if (!as_picks && !wk_container_of_path(output) && !has_extension(output, ".png"))
        cli_usage_error("the output %s must end in .sgy, .segy, .su, .npy, .png, .csv or .par",
                        output);
    if (as_picks && interval)
        cli_usage_error("--interval gives a field, not picks");
    wk_status status = write_velocities(&job, as_picks);
    wk_picks_free(&job.picks);
    velocity_field_free(&job.field);
    return seismic_input_finish(&job.input, section_finish(job.section, status));
}

const cli_command velocity_command = {
    .name = "velocity",
    .summary = "The RMS or interval velocity field of picks, or picks in another form",
    .operands = "IN --velocity PICKS -o OUT",
    .details = "The field has one trace for each cdp of the seismic file IN, on its time axis.",
    .example = "wavekern velocity line.sgy --velocity picks.csv --interval -o dix.sgy\n"
               "wavekern velocity line.sgy --velocity picks.csv -o picks.par",
    .run = run,
};
