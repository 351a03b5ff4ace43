#include "seismic/moveout_job.h"
#include "seismic/trace_output.h"

static const char *output, *velocity;
static wk_seismic_writer *writer;

static const struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &output, 0,
     ".sgy, .su or .npy (default: SU on standard output)", "OUT"},
    {"velocity", 0, POPT_ARG_STRING, &velocity, 0, VELOCITY_HELP, "PICKS"},
    MOVEOUT_OPTIONS,
    SEISMIC_INPUT_OPTIONS,
    POPT_TABLEEND};

static wk_status begin(void *context, const wk_survey *survey, size_t *result_bytes)
{
    moveout_job *job = context;
    wk_seismic_writer_options format = {.samples = survey->samples,
                                        .dt = survey->dt,
                                        .unit = job->input.layout->unit,
                                        .label = job->input.layout->label,
                                        .description = "Corrected for normal moveout, by Wavekern"};
    *result_bytes = survey->samples * sizeof(float); /* for the velocities */
    return wk_seismic_create(output, &format, &writer);
}

static wk_status correct_in_place(const void *context, const pipeline_batch *batch)
{
    const moveout_job *job = context;
    wk_stack_options settings = job->options;
    settings.run = batch->run;
    for (const wk_cmp *cmp = batch->cmps; cmp < batch->cmps + batch->count; cmp++)
        for (wk_trace *trace = cmp->traces; trace < cmp->traces + cmp->fold; trace++)
            if (wk_trace_get(trace, WK_FIELD_MARK) == 0) /* else the place is in use */
                wk_trace_set(trace, WK_FIELD_MARK, WK_MARK_CORRECTED);
    WK_TRY(velocity_field_sample(&job->field, batch, batch->results));
    return wk_nmo_f32(batch->gathers, batch->results, &settings, batch->cmps->samples,
                      batch->count);
}

static wk_status emit(void *context, const pipeline_batch *batch)
{
    (void)context;
    for (const wk_cmp *cmp = batch->cmps; cmp < batch->cmps + batch->count; cmp++)
        WK_TRY(wk_seismic_write(writer, cmp->traces, cmp->samples, cmp->fold));
    return WK_OK;
}

static wk_status correct(moveout_job *job)
{
    WK_TRY(seismic_input_open(&job->input, output));
    WK_TRY(velocity_field_read("--velocity", velocity, &job->input, output, &job->field));
    pipeline_job steps = {.label = "Moveout correction",
                          .needs = {.grouping = WK_GROUP_TRACES, .needs_offsets = true},
                          .context = job,
                          .begin = begin,
                          .compute = correct_in_place,
                          .emit = emit};
    return pipeline_run(&job->input, &steps);
}

static int run(int argc, const char **argv)
{
    moveout_job job = moveout_job_from_arguments(argc, argv, options);
    if (!velocity)
        cli_usage_error("give the velocities with --velocity; 'wavekern pick' makes them");
    if (job.input.selection.every > 1 || job.input.selection.reach)
        cli_usage_error("nmo takes traces one by one, so --every and --supergather do not apply");
    require_cpu(job.input.run);
    output = seismic_output_path(output);
    wk_status status = correct(&job);
    return moveout_job_finish(&job, writer_finish(writer, status));
}

const cli_command nmo_command = {
    .name = "nmo",
    .summary = "Normal-moveout correction of seismic traces",
    .operands = "IN --velocity PICKS -o OUT",
    .details = "Traces keep their order and their headers. The defaults are those of sunmo.",
    .example = "wavekern nmo line.sgy --velocity picks.csv -o flat.sgy\n"
               "wavekern nmo - --velocity picks.par <line.su | wavekern stack - >stack.su",
    .run = run,
};
