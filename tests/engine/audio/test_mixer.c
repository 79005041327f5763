/* The mixer against a plain model, in floating point: a frame is the sum, over the voices, of the
 * clip's value at time x rate, times the gain. */
#include "engine/base/rate.h"
#include "tests/support/check.h"

#include "engine/audio/adpcm.h"
#include "engine/audio/mixer.h"
#include "engine/audio/tone.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tileboot/frame.h>

enum { HERTZ = 48000, SAMPLES = 1500, FRAMES = 6000, MOST_COMMANDS = 16 };

/* After a jump, the SSE2 tier's smoothing has died away within this many frames. */
enum { SETTLING = 200 };

/* A sound and its lists, laid out as in a pack. */
typedef struct {
    PackSound sound;
    PackClip clips[2];
    PackCommand commands[MOST_COMMANDS];
    int16_t data[2][SAMPLES + 1];
    int16_t samples[2][SAMPLES + 1]; /* what the data stands for */
} Fixture;

static Mixer mixer;
static int16_t heard[FRAMES][2];

static void point_at(PackList *list, const void *items, size_t count)
{
    *list = (PackList){(int32_t)((const char *)items - (const char *)list), (uint32_t)count};
}

/* Whole waves of a sine, or for 0 waves a constant. ADPCM's samples are whatever it decodes to. */
static void fill_clip(Fixture *fixture, int number, Encoding encoding, int waves, int loop_start)
{
    PackClip *clip = &fixture->clips[number];
    uint8_t *bytes = (uint8_t *)fixture->data[number];
    *clip = (PackClip){encoding, SAMPLES, (uint32_t)loop_start, SAMPLES, {0, 40}, {0}, {0}};
    point_at(&clip->data, bytes, pack_clip_bytes(encoding, SAMPLES));
    AdpcmState state = clip->first_state;
    for (int i = 0; i <= SAMPLES; i++) {
        const double angle = 2 * M_PI * waves * (i < SAMPLES ? i : loop_start) / SAMPLES;
        int16_t sample = (int16_t)(waves ? 20000 * sin(angle) : 20480);
        if (i == loop_start)
            clip->loop_state = state;
        if (encoding == ENCODING_ADPCM) {
            bytes[i / 2] |= adpcm_encode(&state, sample) << i % 2 * 4;
            assert_true(i < 20 || i == SAMPLES || abs(state.value - sample) < 200);
            sample = state.value;
        } else if (encoding == ENCODING_8_BITS) {
            bytes[i] = (uint8_t)(sample >> 8);
            sample &= -256;
        } else {
            fixture->data[number][i] = sample;
        }
        fixture->samples[number][i] = sample;
    }
}

static void make_wave(Fixture *wave, Encoding encoding, int hertz, int channels, int waves)
{
    *wave = (Fixture){.sound = {.gain = FIXED_ONE,
                                .voice_count = (uint32_t)channels,
                                .pitch = (uint32_t)hertz * PACK_PITCH_UNIT}};
    point_at(&wave->sound.clips, wave->clips, (size_t)channels);
    for (int i = 0; i < channels; i++)
        fill_clip(wave, i, encoding, waves * (i + 1), SAMPLES / 3);
}

static const Sound *constant(void)
{
    static Fixture wave;
    make_wave(&wave, ENCODING_16_BITS, HERTZ, 1, 0);
    return &wave.sound;
}

static void open_mixer(Tier tier)
{
    mixer_open(&mixer, (AudioFormat){HERTZ, 2, 16}, tier);
}

/* In pieces of many sizes. */
static void render(void)
{
    for (int done = 0, size = 1; done < FRAMES; done += size, size = size * 5 % 701)
        mixer_render(&mixer, heard[done], int_min(size, FRAMES - done));
}

static int settled_level(void)
{
    mixer_render(&mixer, heard, SETTLING);
    return heard[SETTLING - 1][LEFT];
}

static double model_sample(const Fixture *fixture, int number, double position, bool loops)
{
    const int loop_start = (int)fixture->clips[number].loop_start;
    const int loop_end = (int)fixture->clips[number].loop_end;
    if (position >= SAMPLES && !loops)
        return 0;
    if (position >= loop_end && loops)
        position = loop_start + fmod(position - loop_end, loop_end - loop_start);
    const int16_t *pair = &fixture->samples[number][(int)position];
    return pair[0] + (pair[1] - pair[0]) * fmod(position, 1);
}

static void assert_like_model(const Fixture *wave, Tier tier, SoundStyle style)
{
    open_mixer(tier);
    mixer_start(&mixer, &wave->sound, style);
    render();
    const double step = wave->sound.pitch * exp2(style.pitch / 1200.0) / PACK_PITCH_UNIT / HERTZ;
    const double volume = pow(10, style.volume / 20.0);
    const double gains[2] = {volume * fmin(1, 1 - style.pan / 100.0),
                             volume * fmin(1, 1 + style.pan / 100.0)};

    /* Taking the nearest sample's high byte, at a gain that is within 3%, is that much less exact.
     */
    const double tolerance =
        (tier == TIER_SSE2 ? 25 : 1400) * volume + (style.pitch % 1200 ? 250 : 2);
    for (int i = 0; i < FRAMES; i++) {
        double sides[2];
        for (int side = LEFT; side <= RIGHT; side++)
            sides[side] = gains[side] * model_sample(wave, side % (int)wave->sound.voice_count,
                                                     i * step, style.loops);
        for (int side = LEFT; side <= RIGHT && fabs(i * step - SAMPLES) > 1; side++) {
            const double expected =
                tier == TIER_SSE2 ? sides[side] : (sides[LEFT] + sides[RIGHT]) / 2;
            if (fabs(heard[i][side] - expected) > tolerance)
                fail_msg("tier %d, frame %d: %d, not %.0f", tier, i, heard[i][side], expected);
        }
    }
}

TEST(every_encoding_rate_and_style_is_like_the_model)
{
    static const int rates[] = {8000, 22050, HERTZ};
    static const SoundStyle styles[] = {{0},
                                        {.loops = true},
                                        {.volume = -30, .pan = 40, .loops = true},
                                        {.volume = -6, .pan = -100, .pitch = -1200},
                                        {.pitch = 500},
                                        {.pitch = SOUND_PITCH_MAX, .loops = true}};
    static Fixture wave;
    for (Encoding encoding = 0; encoding <= ENCODING_ADPCM; encoding++)
        for (int i = 0; i < 6; i++) {
            make_wave(&wave, encoding, rates[i / 2], 1 + i % 2, 3);
            for (size_t style = 0; style < 2 * sizeof styles / sizeof *styles; style++)
                assert_like_model(&wave, (Tier)(style % 2), styles[style / 2]);
        }
}

/* The loop is the second of three waves. The third is spoilt, so that to play it would show. */
TEST(a_loop_may_end_before_its_clip_does)
{
    static Fixture wave;
    for (Encoding encoding = 0; encoding <= ENCODING_ADPCM; encoding++) {
        make_wave(&wave, encoding, 22050, 1, 3);
        wave.clips[0].loop_end = SAMPLES * 2 / 3;
        memset((char *)wave.data[0] + pack_clip_bytes(encoding, SAMPLES * 3 / 4), 0x11, 9);
        assert_like_model(&wave, TIER_BASE, (SoundStyle){.loops = true});
        assert_like_model(&wave, TIER_SSE2, (SoundStyle){.loops = true});
    }
}

TEST(a_sound_that_is_told_to_loop_after_its_loop_goes_back_from_its_end)
{
    static Fixture wave;
    make_wave(&wave, ENCODING_16_BITS, HERTZ, 1, 3);
    wave.clips[0].loop_end = SAMPLES / 2;
    open_mixer(TIER_SSE2);
    const Playback playback = mixer_start(&mixer, &wave.sound, (SoundStyle){0});
    mixer_render(&mixer, heard, SAMPLES * 2 / 3);
    mixer_change(&mixer, playback, (SoundStyle){.loops = true});
    mixer_render(&mixer, heard[SAMPLES * 2 / 3], SAMPLES);
    const int loop = SAMPLES / 2 - SAMPLES / 3;
    for (int i = 0; i < SAMPLES * 5 / 3; i++) {
        const int sample = i < SAMPLES ? i : SAMPLES / 3 + (i - SAMPLES) % loop;
        assert_true(abs(heard[i][LEFT] - wave.samples[0][sample]) <= 2);
    }
}

TEST(every_format_has_the_same_sound)
{
    static const AudioFormat formats[] = {{HERTZ, 1, 8}, {HERTZ, 2, 8}, {HERTZ, 1, 16}};
    static Fixture wave;
    make_wave(&wave, ENCODING_16_BITS, 11025, 1, 3);
    for (int i = 0; i < 6; i++) {
        const AudioFormat format = formats[i / 2];
        open_mixer((Tier)(i % 2));
        mixer_start(&mixer, &wave.sound, (SoundStyle){0});
        render();
        void *output = malloc(audio_bytes(format, FRAMES - 1));
        mixer_open(&mixer, format, (Tier)(i % 2));
        mixer_start(&mixer, &wave.sound, (SoundStyle){0});
        mixer_render(&mixer, output, FRAMES - 1);
        for (int j = 0; j < (FRAMES - 1) * format.channels; j++) {
            const int value =
                format.bits == 8 ? (((uint8_t *)output)[j] - 128) * 256 : ((int16_t *)output)[j];
            assert_in_range(abs(value - heard[j / format.channels][LEFT]), 0, 512);
        }
        free(output);
    }
}

TEST(loud_passages_saturate)
{
    static Fixture wave;
    make_wave(&wave, ENCODING_16_BITS, HERTZ, 1, 3);
    for (Tier tier = TIER_BASE; tier <= TIER_SSE2; tier++) {
        open_mixer(tier);
        for (int i = 0; i < SOUND_MAX_EFFECTS; i++)
            mixer_start(&mixer, &wave.sound, (SoundStyle){0});
        render();
        for (int i = 0; i < SAMPLES; i++)
            if (abs(wave.samples[0][i]) > 2400)
                assert_int_equal(heard[i][RIGHT], wave.samples[0][i] > 0 ? INT16_MAX : INT16_MIN);
    }
}

TEST(the_oldest_effect_that_would_end_gives_way)
{
    enum { QUIET = 20480 / 64 };
    open_mixer(TIER_SSE2);
    const Playback first =
        mixer_start(&mixer, constant(), (SoundStyle){.volume = -6, .loops = true});
    mixer_start(&mixer, constant(), (SoundStyle){.volume = -12});
    for (int i = 1; i < SOUND_MAX_EFFECTS; i++)
        mixer_start(&mixer, constant(), (SoundStyle){.volume = -36});
    assert_in_range(settled_level(), 10240 + 15 * QUIET, 10240 + 15 * QUIET + 150);
    mixer_stop(&mixer, first);
    assert_in_range(settled_level(), 15 * QUIET, 15 * QUIET + 100);
}

TEST(effects_with_many_voices_make_room_for_each_other)
{
    static Fixture large;
    make_wave(&large, ENCODING_8_BITS, 0, 1, 0);
    large.sound.voice_count = PACK_MAX_VOICES;
    large.sound.end_command = 3;
    large.commands[0] = (PackCommand){PACK_MAX_VOICES - 1, COMMAND_START, 0};
    large.commands[1] = (PackCommand){PACK_MAX_VOICES - 1, COMMAND_LEVELS, 256};
    large.commands[2] = (PackCommand){0, COMMAND_WAIT, FRAMES};
    point_at(&large.sound.commands, large.commands, 3);
    open_mixer(TIER_SSE2);
    mixer_start(&mixer, constant(), (SoundStyle){0});
    mixer_start(&mixer, &large.sound, (SoundStyle){0});
    assert_int_equal(settled_level(), 20480 + 2560);
    for (int i = 0; i < 3; i++)
        mixer_start(&mixer, &large.sound, (SoundStyle){0});
    assert_int_equal(settled_level(), 2 * 2560);
}

TEST(calls_reach_only_their_own_playback)
{
    open_mixer(TIER_BASE);
    const Playback ended = mixer_start(&mixer, constant(), (SoundStyle){0});
    render();
    const Playback music = mixer_start_music(&mixer, constant(), 0);
    mixer_change(&mixer, music, (SoundStyle){.volume = -12});
    const Playback effect = mixer_start(&mixer, constant(), (SoundStyle){.loops = true});
    mixer_stop(&mixer, ended);
    mixer_stop(&mixer, 0);
    mixer_change(&mixer, ended, (SoundStyle){.volume = SOUND_SILENT});
    render();
    assert_int_equal(settled_level(), 20480 + 5120);
    mixer_change(&mixer, effect, (SoundStyle){INT32_MAX, INT32_MIN, INT32_MAX, true});
    assert_int_equal(settled_level(), 10240 + 5120);
    mixer_stop_loops_after(&mixer, music);
    assert_int_equal(settled_level(), 5120);
    assert_int_equal(mixer_start_music(&mixer, NULL, 0), 0);
    assert_int_equal(settled_level(), 0);
}

TEST(music_and_effects_each_follow_their_own_gain)
{
    for (Tier tier = TIER_BASE; tier <= TIER_SSE2; tier++) {
        open_mixer(tier);
        mixer_start_music(&mixer, constant(), 0);
        mixer_set_gains(&mixer, (AudioGains){FIXED_ONE / 4, FIXED_ONE / 2});
        assert_int_equal(settled_level(), 5120);
        mixer_start(&mixer, constant(), (SoundStyle){.loops = true});
        assert_int_equal(settled_level(), 5120 + 10240);
        mixer_set_gains(&mixer, (AudioGains){0, FIXED_ONE});
        mixer_start_music(&mixer, constant(), 1);
        assert_int_equal(settled_level(), 20480);
    }
}

TEST(music_fades_in_across_and_out)
{
    enum { FADE_FRAMES = HERTZ / 10, BLOCK_STEP = 1500 };
    for (Tier tier = TIER_BASE; tier <= TIER_SSE2; tier++) {
        tick_rate = tier == TIER_BASE ? 60 : 70;
        open_mixer(tier);
        for (int stage = 0; stage < 3; stage++) {
            mixer_start_music(&mixer, stage < 2 ? constant() : NULL, tick_rate / 10);
            render();
            for (int i = 0; i < FRAMES; i++) {
                const int risen = 20480 * int_min(i, FADE_FRAMES) / FADE_FRAMES;
                const int expected = stage == 0 ? risen : stage == 1 ? 20480 : 20480 - risen;
                assert_in_range(abs(heard[i][LEFT] - expected), 0, BLOCK_STEP);
            }
        }
        assert_int_equal(settled_level(), 0);
    }
}

TEST(a_stop_makes_no_click)
{
    open_mixer(TIER_SSE2);
    const Playback playback = mixer_start(&mixer, constant(), (SoundStyle){0});
    assert_int_equal(settled_level(), 20480);
    mixer_stop(&mixer, playback);
    assert_int_equal(settled_level(), 0);
    for (int i = 0, before = 20480; i < SETTLING; before = heard[i++][LEFT])
        assert_in_range(before - heard[i][LEFT], 0, 20480 / 15);
}

/* 1,000 frames of silence, and then again and again: 500 at half level and 333 of silence. */
static const Sound *song(uint32_t surround)
{
    enum { HALF = (PACK_FULL_LEVEL + 1) / 2 };
    static Fixture fixture;
    const PackCommand commands[] = {
        {0, COMMAND_WAIT, 1000},  {1, COMMAND_START, 0},
        {1, COMMAND_PITCH, 8000}, {1, COMMAND_LEVELS, HALF | HALF << PACK_LEVEL_BITS | surround},
        {0, COMMAND_WAIT, 500},   {1, COMMAND_SEEK, SAMPLES},
        {0, COMMAND_WAIT, 333}};
    make_wave(&fixture, ENCODING_8_BITS, 0, 2, 0);
    memcpy(fixture.commands, commands, sizeof commands);
    fixture.sound.end_command = sizeof commands / sizeof *commands;
    fixture.sound.loop_command = 1;
    point_at(&fixture.sound.commands, fixture.commands, fixture.sound.end_command);
    return &fixture.sound;
}

TEST(a_song_keeps_exact_time_for_ten_minutes)
{
    enum { SLOW_HERTZ = 11025, PIECE = 3675, PIECES = 600 * SLOW_HERTZ / PIECE };
    mixer_open(&mixer, (AudioFormat){SLOW_HERTZ, 2, 16}, TIER_BASE);
    mixer_start_music(&mixer, song(0), 0);
    for (int piece = 0; piece < PIECES; piece++)
        mixer_render(&mixer, heard, PIECE);
    for (int i = 0; i < PIECE; i++) {
        const double time = fmod(((PIECES - 1.0) * PIECE + i) * HERTZ / SLOW_HERTZ - 1000, 833);
        if (fabs(time - 500) > 15 && fabs(time - 833 / 2.0) < 400)
            assert_int_equal(heard[i][LEFT], time < 500 ? 10240 : 0);
    }
}

TEST(a_song_as_an_effect_plays_once_at_its_pitch)
{
    open_mixer(TIER_BASE);
    mixer_start(&mixer, song(0), (SoundStyle){.pitch = -1200});
    render();
    for (int i = 0; i < FRAMES; i++)
        assert_int_equal(heard[i][LEFT], i >= 2000 && i < 3000 ? 10240 : 0);
}

TEST(surround_inverts_the_right_side_but_does_not_cancel_in_mono)
{
    for (int i = 0; i < 4; i++) {
        const AudioFormat format = {HERTZ, 1 + i / 2, 16};
        mixer_open(&mixer, format, (Tier)(i % 2));
        mixer_start(&mixer, song(PACK_SURROUND), (SoundStyle){0});
        mixer_render(&mixer, heard, 1400);
        mixer_render(&mixer, heard, 2);
        assert_int_equal(heard[0][LEFT], 10240);
        assert_int_equal(heard[0][RIGHT], i == 3 ? -10240 : 10240);
    }
}

TEST(a_tone_is_a_square_wave_on_top_of_what_is_there)
{
    const AudioFormat bytes_format = {8000, 1, 8};
    static uint8_t bytes[8000];
    Tone tone = {.centihertz = 44000, .gain = FIXED_ONE};
    audio_silence(bytes_format, bytes, 8000);
    tone_add(&tone, bytes_format, bytes, 3001);
    tone_add(&tone, bytes_format, bytes + 3001, 4999);
    int edges = 0;
    for (int i = 1; i < 8000; i++) {
        assert_int_equal(abs(bytes[i] - 128), TONE_AMPLITUDE / 256);
        edges += bytes[i] != bytes[i - 1];
    }
    assert_in_range(edges, 879, 880);

    int16_t words[] = {100, 32000};
    tone_add(&(Tone){.centihertz = 44000, .gain = FIXED_ONE}, (AudioFormat){8000, 2, 16}, words, 1);
    tone_add(&(Tone){.centihertz = 400000, .gain = FIXED_ONE}, (AudioFormat){8000, 2, 16}, words,
             1);
    assert_int_equal(words[LEFT], 100 + TONE_AMPLITUDE);
    assert_int_equal(words[RIGHT], INT16_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_rate_and_style_is_like_the_model),
        cmocka_unit_test(a_loop_may_end_before_its_clip_does),
        cmocka_unit_test(a_sound_that_is_told_to_loop_after_its_loop_goes_back_from_its_end),
        cmocka_unit_test(every_format_has_the_same_sound),
        cmocka_unit_test(loud_passages_saturate),
        cmocka_unit_test(the_oldest_effect_that_would_end_gives_way),
        cmocka_unit_test(effects_with_many_voices_make_room_for_each_other),
        cmocka_unit_test(calls_reach_only_their_own_playback),
        cmocka_unit_test(music_and_effects_each_follow_their_own_gain),
        cmocka_unit_test(music_fades_in_across_and_out),
        cmocka_unit_test(a_stop_makes_no_click),
        cmocka_unit_test(a_song_keeps_exact_time_for_ten_minutes),
        cmocka_unit_test(a_song_as_an_effect_plays_once_at_its_pitch),
        cmocka_unit_test(surround_inverts_the_right_side_but_does_not_cancel_in_mono),
        cmocka_unit_test(a_tone_is_a_square_wave_on_top_of_what_is_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
