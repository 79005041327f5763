/* Compiles a module to commands. A model of each voice is kept, and a command is written only when
 * libxmp's channel does what the model would not. */
#include "tools/content/sound/song_clip.h"

#include <math.h>
#include <tileboot/fixed.h>

enum { C4_PERIOD = 428, MAX_VALUE = (1 << PACK_COMMAND_BITS) - 1, MODULE_SAMPLES = UINT8_MAX + 1 };

/* What libxmp knows about a module's format, and does not tell. */
typedef struct {
    int c4_hertz;
    bool turns_early;
} Dialect;

typedef struct {
    bool is_playing, is_known;
    int clip;
    double position;
    uint32_t pitch, levels;
} VoiceModel;

typedef struct {
    const Module *module;
    Dialect dialect;
    GArray *commands;
    uint32_t end_command, loop_command;
    bool starts_afresh; /* a jump leads to the next command, so it must not be merged into a wait */
    VoiceModel voices[PACK_MAX_VOICES];
    int clips[MODULE_SAMPLES], clip_count; /* the module's numbers of those that are heard */
} Compiler;

static void emit(Compiler *compiler, CommandKind kind, int voice, uint32_t value)
{
    GArray *commands = compiler->commands;
    PackCommand *last =
        compiler->starts_afresh ? NULL : &g_array_index(commands, PackCommand, commands->len - 1);
    compiler->starts_afresh = false;
    if (kind == COMMAND_WAIT && last && last->kind == COMMAND_WAIT &&
        last->value + value <= MAX_VALUE) {
        last->value += value;
        return;
    }
    const PackCommand command = {(uint32_t)voice, kind, MIN(value, MAX_VALUE)};
    g_array_append_val(commands, command);
}

static SongClip clip_of(const Compiler *compiler, int number)
{
    return song_clip_of(&compiler->module->contents->xxs[number], compiler->dialect.turns_early);
}

static uint32_t song_number_of(Compiler *compiler, int clip)
{
    int number = 0;
    while (number < compiler->clip_count && compiler->clips[number] != clip)
        number++;
    compiler->clips[number] = clip;
    compiler->clip_count = MAX(compiler->clip_count, number + 1);
    return (uint32_t)number;
}

static uint32_t levels_of(const ChannelState *state)
{
    const uint32_t scale = MODULE_FULL_VOLUME * 2 * MODULE_CENTRE / (PACK_FULL_LEVEL + 1);
    const uint32_t left = state->volume * (2U * MODULE_CENTRE - state->pan) / scale;
    const uint32_t right = state->volume * (uint32_t)state->pan / scale;
    return MIN(left, PACK_FULL_LEVEL) | right << PACK_LEVEL_BITS |
           (state->is_surround ? PACK_SURROUND : 0);
}

static void place_voice(Compiler *compiler, int channel, const ChannelState *state)
{
    VoiceModel *voice = &compiler->voices[channel];
    const SongClip clip = clip_of(compiler, state->sample);
    const bool is_same = voice->clip == state->sample && state->position > 0;
    const bool goes_on = voice->is_playing && voice->clip == state->sample &&
                         (clip.loop > 0 || voice->position < clip.head);
    if (goes_on && song_clip_is_at(&clip, voice->position, state->position))
        return;
    const uint32_t sample =
        is_same ? song_clip_find(&clip, voice->position, state->position) : state->position;
    if (!goes_on || sample == 0)
        emit(compiler, COMMAND_START, channel, song_number_of(compiler, state->sample));
    if (sample > 0)
        emit(compiler, COMMAND_SEEK, channel, sample);
    voice->clip = state->sample;
    voice->position = sample;
}

static void follow_channel(Compiler *compiler, int channel, const ChannelState *state,
                           uint32_t frames)
{
    VoiceModel *voice = &compiler->voices[channel];
    if (state->volume == 0) {
        if (voice->is_playing)
            emit(compiler, COMMAND_STOP, channel, 0);
        voice->is_playing = false;
        return;
    }
    const double hertz =
        (double)compiler->dialect.c4_hertz * C4_PERIOD * MODULE_PERIOD_UNIT / state->period;
    const uint32_t pitch = (uint32_t)MIN(round(hertz * PACK_PITCH_UNIT), MAX_VALUE);
    place_voice(compiler, channel, state);
    if (!voice->is_known || voice->pitch != pitch)
        emit(compiler, COMMAND_PITCH, channel, pitch);
    if (!voice->is_known || voice->levels != levels_of(state))
        emit(compiler, COMMAND_LEVELS, channel, levels_of(state));
    const SongClip clip = clip_of(compiler, state->sample);
    const double samples = (double)pitch / PACK_PITCH_UNIT * frames / PACK_SONG_HERTZ;
    *voice = (VoiceModel){true,          true,
                          state->sample, song_clip_advance(&clip, voice->position, samples),
                          pitch,         levels_of(state)};
}

/* The song comes here from its end too, so nothing about the voices can be assumed. */
static void start_loop(Compiler *compiler, guint step)
{
    compiler->loop_command = compiler->commands->len;
    compiler->starts_afresh = true;
    for (int i = 0; i < compiler->module->contents->chn; i++) {
        compiler->voices[i].is_known = false;
        compiler->voices[i].is_playing = module_state(compiler->module, step, i)->volume == 0;
    }
}

static bool steps_sound_same(const Module *module, guint first, guint second)
{
    const ModuleStep *a = module_step(module, first), *b = module_step(module, second);
    bool same = a->frames == b->frames && a->order == b->order && a->row == b->row &&
                a->step_of_row == b->step_of_row;
    for (int i = 0; same && i < module->contents->chn; i++) {
        const ChannelState *x = module_state(module, first, i),
                           *y = module_state(module, second, i);
        same = x->volume == y->volume &&
               (x->volume == 0 || (x->sample == y->sample && x->period == y->period &&
                                   x->pan == y->pan && x->position == y->position));
    }
    return same;
}

/* Notes from a song's end ring on into its repeat. The jump back is put off until they are over. */
static guint steps_of_overlap(const Module *module)
{
    for (guint i = 0; module->end_step + i < module->steps->len; i++)
        if (steps_sound_same(module, module->loop_step + i, module->end_step + i))
            return i;
    return 0;
}

static Compiler compile(const Module *module, Dialect dialect)
{
    Compiler compiler = {.module = module,
                         .dialect = dialect,
                         .commands = g_array_new(false, false, sizeof(PackCommand)),
                         .starts_afresh = true};
    const guint overlap = steps_of_overlap(module);
    for (guint step = 0; step < module->end_step + overlap; step++) {
        if (step == module->loop_step + overlap)
            start_loop(&compiler, step);
        const uint32_t frames = module_step(module, step)->frames;
        for (int i = 0; i < module->contents->chn; i++)
            follow_channel(&compiler, i, module_state(module, step, i), frames);
        emit(&compiler, COMMAND_WAIT, 0, frames);
        if (step + 1 == module->end_step) {
            compiler.end_command = compiler.commands->len;
            compiler.starts_afresh = true;
        }
    }
    return compiler;
}

/* In the wrong dialect the voices drift, and need more commands to put them back. */
static Compiler compile_in_best_dialect(const Module *module)
{
    enum { PAL_C4_HERTZ = 8287, NTSC_C4_HERTZ = 8363 };
    static const Dialect others[] = {{NTSC_C4_HERTZ, true}, {PAL_C4_HERTZ, false}};
    Compiler best = compile(module, (Dialect){NTSC_C4_HERTZ, false});
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        const Compiler other = compile(module, others[i]);
        const bool is_better = other.commands->len < best.commands->len;
        g_array_unref(is_better ? best.commands : other.commands);
        if (is_better)
            best = other;
    }
    return best;
}

BakedSound *sound_from_module(const Module *module, SoundQuality quality)
{
    const Compiler compiler = compile_in_best_dialect(module);
    BakedSound *song = sound_new(&module->wave);
    song_add_commands(song, compiler.commands, compiler.end_command, compiler.loop_command);
    g_array_unref(compiler.commands);
    for (int i = 0; i < compiler.clip_count; i++) {
        const SongClip clip = clip_of(&compiler, compiler.clips[i]);
        song_clip_add(song, &clip, quality);
    }
    song->record.gain = FIXED_ONE / 2; /* libxmp's, for a channel that is all on one side */
    song->record.voice_count = (uint32_t)module->contents->chn;

    return song;
}
