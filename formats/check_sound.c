#include "formats/check_lists.h"
#include "formats/pack_sound.h"
#include <tileboot/fixed.h>

static bool is_clip(const Pack *pack, const void *item, const void *owner)
{
    const PackClip *clip = item;
    const bool in_song = ((const PackSound *)owner)->commands.count > 0;
    return clip->encoding <= (in_song ? ENCODING_16_BITS : ENCODING_ADPCM) &&
           within(clip->length, 1, PACK_MAX_CLIP_LENGTH) && clip->loop_end <= clip->length &&
           (clip->loop_start < clip->loop_end || clip->loop_start == clip->length) &&
           clip->first_state.step < PACK_ADPCM_STEPS && clip->loop_state.step < PACK_ADPCM_STEPS &&
           clip->data.count == pack_clip_bytes(clip->encoding, clip->length) &&
           holds(pack, &clip->data, 1, sizeof(int16_t));
}

static bool is_repeat(const PackCommand *repeat, const PackCommand *commands)
{
    const int end = repeat->value + repeat->voice;
    if (repeat->voice == 0 || end > repeat - commands)
        return false;
    for (int i = repeat->value; i < end; i++)
        if (commands[i].kind == COMMAND_REPEAT)
            return false;
    return true;
}

static bool is_command(const Pack *pack, const void *item, const void *owner)
{
    const PackCommand *command = item;
    const PackSound *sound = owner;
    (void)pack;
    if (command->kind == COMMAND_REPEAT)
        return is_repeat(command, pack_items(&sound->commands));
    return command->kind <= COMMAND_STOP && command->voice < sound->voice_count &&
           (command->kind != COMMAND_WAIT || command->value >= PACK_SHORTEST_WAIT) &&
           (command->kind != COMMAND_START || command->value < sound->clips.count);
}

static bool is_song(const Pack *pack, const PackSound *sound)
{
    const PackCommand *commands = pack_items(&sound->commands);
    return ALL(pack, &sound->commands, PackCommand, is_command, sound) &&
           sound->end_command <= sound->commands.count &&
           sound->loop_command < sound->commands.count &&
           commands[sound->commands.count - 1].kind == COMMAND_WAIT;
}

static bool is_wave(const PackSound *sound)
{
    return sound->voice_count <= 2 && sound->clips.count == sound->voice_count &&
           sound->pitch < 1 << PACK_COMMAND_BITS;
}

bool pack_sound_is_valid(const Pack *pack, const void *record)
{
    const PackSound *sound = record;
    return is_text(pack, &sound->title) && sound->outline.count == SOUND_OUTLINE_SIZE &&
           HOLDS(pack, &sound->outline, SoundLevel) && within(sound->subticks, 1, INT32_MAX) &&
           sound->loop_subtick < sound->loop_end_subtick &&
           sound->loop_end_subtick <= sound->subticks && sound->gain <= FIXED_ONE &&
           within(sound->voice_count, 1, PACK_MAX_VOICES) &&
           ALL(pack, &sound->clips, PackClip, is_clip, sound) &&
           (sound->commands.count > 0 ? is_song(pack, sound) : is_wave(sound));
}
