/* See module.h. */
#include "tools/content/import/sound/module.h"

#include "formats/pack_sound.h"

enum { REPEAT_SECONDS = 15, FRAME_BYTES = 2 * sizeof(int16_t), PROGRESS_STEPS = 256 };

bool module_is_known(GBytes *bytes)
{
    return xmp_test_module_from_memory(g_bytes_get_data(bytes, NULL), (long)g_bytes_get_size(bytes),
                                       NULL) == 0;
}

/* Gives every channel that would be in surround this pan instead. Returns whether there was one. */
static bool replace_surround(struct xmp_module *contents, uint8_t pan)
{
    enum { EFFECT_PAN = 0x08, EFFECT_SURROUND = 0x8D }; /* as libxmp numbers them */
    bool found = false;
    for (struct xmp_channel *channel = contents->xxc; channel < contents->xxc + contents->chn;
         channel++) {
        if (channel->flg & XMP_CHANNEL_SURROUND) {
            *channel =
                (struct xmp_channel){pan, channel->vol, channel->flg & ~XMP_CHANNEL_SURROUND};
            found = true;
        }
    }
    for (int i = 0; i < contents->trk; i++) {
        struct xmp_track *track = contents->xxt[i];
        struct xmp_event *event = track ? track->event : NULL;
        for (int row = 0; track && row < track->rows; row++, event++) {
            if (event->fxt == EFFECT_SURROUND && event->fxp != 0) {
                event->fxt = EFFECT_PAN;
                event->fxp = pan;
                found = true;
            }
        }
    }
    return found;
}

/* Freeing the context ends its player and releases its module. */
static xmp_context new_player(Job *job)
{
    return job_own(job, xmp_create_context(), (GDestroyNotify)xmp_free_context);
}

/* The result's `mod` is NULL on a fault. */
static struct xmp_module_info load(xmp_context player, GBytes *bytes)
{
    struct xmp_module_info info = {0};
    if (xmp_load_module_from_memory(player, g_bytes_get_data(bytes, NULL),
                                    (long)g_bytes_get_size(bytes)) == 0)
        xmp_get_module_info(player, &info);
    return info;
}

/* libxmp calls a song a sequence: a part of the order list that loops by itself. */
static bool start_song(xmp_context player, const struct xmp_module_info *info, int song, int hertz)
{
    return xmp_start_player(player, hertz, 0) == 0 &&
           (song <= 1 || xmp_set_position(player, info->seq_data[song - 1].entry_point) >= 0);
}

static void note_other_songs(Job *job, const char *path, const struct xmp_module_info *info)
{
    enum { MOST_NAMED = 12 };
    g_autoptr(GString) lengths = g_string_new(NULL);
    for (int i = 0; i < MIN(info->num_sequences, MOST_NAMED); i++)
        g_string_append_printf(lengths, "%s%.1f s", i > 0 ? ", " : "",
                               info->seq_data[i].duration / 1000.0);
    job_note(job, path,
             "it has %d songs (%s%s), and the first is taken; to choose one, write "
             "@song=NUMBER,name=NAME after its name",
             info->num_sequences, lengths->str, info->num_sequences > MOST_NAMED ? ", ..." : "");
}

/* libxmp silently shortens a sample that the file lacks the end of. Loading without samples gives
 * the lengths that the file claims. Many old modules lack a few bytes, which cannot be heard. */
static void note_lost_samples(Job *job, const char *path, GBytes *bytes,
                              const struct xmp_module *held)
{
    enum { INAUDIBLE_LOSS = 64 };
    xmp_context player = new_player(job);
    xmp_set_player(player, XMP_PLAYER_SMPCTL, XMP_SMPCTL_SKIP);
    const struct xmp_module *claimed = load(player, bytes).mod;
    int count = 0, lost = 0;
    for (int i = 0; claimed && i < MIN(claimed->smp, held->smp); i++) {
        const int length = held->xxs[i].data ? held->xxs[i].len : 0;
        count += claimed->xxs[i].len > 0;
        lost += claimed->xxs[i].len > length + INAUDIBLE_LOSS;
    }
    if (lost > 0)
        job_note(job, path,
                 "it seems cut short: it lacks all or part of %d of its %d samples, whose notes "
                 "are silent or end early",
                 lost, count);
}

/* libxmp reports a channel in surround as being in the centre. A second playing, with surround
 * replaced by the far left, tells the two apart. */
static void find_surround(Job *job, GBytes *bytes, int song, Module *module)
{
    xmp_context player = new_player(job);
    const struct xmp_module_info info = load(player, bytes);
    struct xmp_module *contents = info.mod;
    if (!contents || !replace_surround(contents, 0) ||
        !start_song(player, &info, song, XMP_MIN_SRATE))
        return;
    ChannelState *state = (ChannelState *)(void *)module->states->data;
    for (guint step = 0; step < module->steps->len && xmp_play_frame(player) == 0; step++) {
        struct xmp_frame_info now;
        xmp_get_frame_info(player, &now);
        for (int i = 0; i < contents->chn; i++, state++)
            state->is_surround =
                state->pan == MODULE_CENTRE && now.channel_info[i].pan < MODULE_CENTRE / 2;
    }
}

static void add_step(Module *module, const struct xmp_frame_info *now, uint32_t start)
{
    const ModuleStep step = {start, (uint32_t)now->buffer_size / FRAME_BYTES, now->pos, now->row,
                             now->frame};
    g_array_append_val(module->steps, step);
    for (int i = 0; i < module->contents->chn; i++) {
        const struct xmp_channel_info *channel = &now->channel_info[i];
        const bool is_heard = channel->sample < module->contents->smp &&
                              module->contents->xxs[channel->sample].len > 0 &&
                              module->contents->xxs[channel->sample].data && channel->period > 0 &&
                              !(module->contents->xxc[i].flg & XMP_CHANNEL_MUTE);
        const ChannelState state = {
            channel->period, channel->position,
            channel->sample, is_heard ? MIN(channel->volume, MODULE_FULL_VOLUME) : 0,
            channel->pan,    false};
        g_array_append_val(module->states, state);
    }
    if (now->loop_count == 0) {
        g_array_append_vals(module->wave.samples, now->buffer, 2 * step.frames);
        module->end_step = module->steps->len;
    }
}

static guint find_loop_step(const Module *module)
{
    for (guint i = 0; i < module->end_step && module->end_step < module->steps->len; i++) {
        const ModuleStep *repeat = module_step(module, module->end_step);
        if (module_step(module, i)->order == repeat->order &&
            module_step(module, i)->row == repeat->row)
            return i;
    }
    return 0;
}

static bool play(Job *job, const char *path, xmp_context player, Module *module)
{
    const size_t repeat_frames = (size_t)MIN(REPEAT_SECONDS, SOUND_MAX_SECONDS) * PACK_SONG_HERTZ;
    struct xmp_frame_info now;
    for (uint32_t time = 0;
         time < wave_frames(&module->wave) + repeat_frames && xmp_play_frame(player) == 0;
         time += (uint32_t)now.buffer_size / FRAME_BYTES) {
        xmp_get_frame_info(player, &now);
        if (now.buffer_size < PACK_SHORTEST_WAIT * FRAME_BYTES ||
            now.buffer_size > now.total_size * (int)sizeof(int16_t))
            return job_fail(job, path, "it is damaged: its tempo is impossible");
        add_step(module, &now, time);
        if (now.total_time / 1000 > SOUND_MAX_SECONDS ||
            wave_frames(&module->wave) > (size_t)SOUND_MAX_SECONDS * PACK_SONG_HERTZ)
            return job_fail(job, path, "too long: the limit is %d minutes", SOUND_MAX_SECONDS / 60);
        if (module->steps->len % PROGRESS_STEPS == 0 && now.loop_count == 0)
            job_progress(job, path, MIN(now.time / (now.total_time + 1.0), 1));
    }
    if (module->end_step == 0 || module->contents->chn <= 0)
        return job_fail(job, path, "it holds no sound");
    module->loop_step = find_loop_step(module);
    module->wave.loop_start = module_step(module, module->loop_step)->start;
    return true;
}

bool module_read(Job *job, const char *path, GBytes *bytes, ModuleChoice choice, Module *module)
{
    xmp_context player = new_player(job);
    const struct xmp_module_info info = load(player, bytes);
    struct xmp_module *contents = info.mod;
    if (contents && choice.song > MAX(info.num_sequences, 1))
        return job_fail(job, path, "it has no song %d; the last is %d", choice.song,
                        info.num_sequences);
    if (contents && !choice.with_surround)
        replace_surround(contents, MODULE_CENTRE);
    if (!contents || !start_song(player, &info, choice.song, PACK_SONG_HERTZ))
        return job_fail(job, path, "it is a module that is damaged or cut short");
    if (choice.song == 0 && info.num_sequences > 1)
        note_other_songs(job, path, &info);
    note_lost_samples(job, path, bytes, contents);

    /* Twice the volume at half the amplification sounds the same, and is reported more finely. */
    xmp_set_player(player, XMP_PLAYER_VOLUME, 200);
    xmp_set_player(player, XMP_PLAYER_SMIX_VOLUME, 200); /* of notes that ring on behind new ones */
    xmp_set_player(player, XMP_PLAYER_AMP, 0);
    *module = (Module){.contents = contents,
                       .steps = job_array(job, sizeof(ModuleStep)),
                       .states = job_array(job, sizeof(ChannelState)),
                       .wave = {.samples = job_array(job, sizeof(int16_t)),
                                .hertz = PACK_SONG_HERTZ,
                                .channels = 2,
                                .title = contents->name}};
    if (play(job, path, player, module) && choice.with_surround)
        find_surround(job, bytes, choice.song, module);
    return job_ok(job);
}
