#include "formats/options.h"

#include "formats/token.h"

#include <stdint.h>
#include <string.h>

#define GAME_PREFIX "game."

enum { GAME_PREFIX_LENGTH = sizeof GAME_PREFIX - 1, QUOTED_MAX = 60 };

const Options options_default = {
    .hud = true,
    .pace = true,
    .size = {320, 200},
};

static void copy_token(char *to, Token token)
{
    memcpy(to, token.start, (size_t)token.length);
    to[token.length] = '\0';
}

/* Each reader returns NULL, or what the value should have been. */

static const char *read_switch(Token value, bool *on)
{
    *on = token_is(value, "on");
    return *on || token_is(value, "off") ? NULL : "on or off";
}

static const char *read_scene(Token value, char *scene)
{
    if (value.length == 0 || value.length > OPTIONS_SCENE_MAX)
        return "a name of 1 to 31 characters";
    copy_token(scene, value);
    return NULL;
}

static const char *read_keymap(Token value, char *keymap)
{
    bool is_name = value.length > 0 && value.length <= OPTIONS_KEYMAP_MAX;
    for (int i = 0; i < value.length; i++) /* XKB would take these for a path, or for a list */
        is_name &= !strchr("/.,+|:", value.start[i]);
    if (!is_name)
        return "a keyboard layout, such as de or fr(bepo)";
    copy_token(keymap, value);
    return NULL;
}

static const char *read_at(Token value, Options *options)
{
    options->has_at =
        token_to_pair(value, ',', INT32_MIN, INT32_MAX, &options->at.x, &options->at.y);
    return options->has_at ? NULL : "X,Y in whole pixels, such as 100,50";
}

static const char *read_video(Token value, VideoChoice *video)
{
    static const char *const names[] = {
        [VIDEO_AUTO] = "auto", [VIDEO_13H] = "13h", [VIDEO_SCROLL] = "scroll"};
    const int choice = token_find(value, names, VIDEO_SCROLL + 1);
    if (choice < 0)
        return "auto, 13h or scroll";
    *video = (VideoChoice)choice;
    return NULL;
}

static const char *read_usb(Token value, UsbChoice *usb)
{
    static const char *const names[] = {[USB_AUTO] = "auto", [USB_ON] = "on", [USB_OFF] = "off"};
    const int choice = token_find(value, names, USB_OFF + 1);
    if (choice < 0)
        return "auto, on or off";
    *usb = (UsbChoice)choice;
    return NULL;
}

static const char *read_sound(Token value, SoundChoice *sound)
{
    static const char *const names[] = {
        [SOUND_AUTO] = "auto", [SOUND_SPEAKER] = "speaker", [SOUND_OFF] = "off"};
    const int choice = token_find(value, names, SOUND_OFF + 1);
    if (choice < 0)
        return "auto, speaker or off";
    *sound = (SoundChoice)choice;
    return NULL;
}

static const char *read_size(Token value, Size *size)
{
    const bool good =
        token_to_pair(value, 'x', OPTIONS_SIDE_MIN, OPTIONS_SIDE_MAX, &size->width, &size->height);
    return good ? NULL : "WIDTHxHEIGHT from 64x64 to 4096x4096, such as 320x240 or 800x600";
}

static const char *read_count(Token value, int *count)
{
    return token_to_int(value, 1, INT32_MAX, count) ? NULL : "a whole number from 1";
}

static const char *read_resume(Token value, Options *options)
{
    options->is_watched = options->record = true;
    return token_to_int(value, 0, INT32_MAX, &options->resume) ? NULL : "a whole number";
}

/* They are kept one after another, each as NAME, NUL, VALUE, NUL. */
static const char *read_game_option(Token key, Token value, Options *options)
{
    const Token name = {key.length - GAME_PREFIX_LENGTH, key.start + GAME_PREFIX_LENGTH};
    const int length = name.length + 1 + value.length + 1;
    if (length > OPTIONS_GAME_MAX - options->game_length)
        return "a shorter value: the game's options may take 1024 bytes in all";
    char *end = options->game + options->game_length;
    copy_token(end, name);
    copy_token(end + name.length + 1, value);
    options->game_length += length;
    return NULL;
}

static const char *read_option(Token key, Token value, Options *options)
{
    if (token_is(key, "scene"))
        return read_scene(value, options->scene);
    if (token_is(key, "at"))
        return read_at(value, options);
    if (token_is(key, "hud"))
        return read_switch(value, &options->hud);
    if (token_is(key, "video"))
        return read_video(value, &options->video);
    if (token_is(key, "usb"))
        return read_usb(value, &options->usb);
    if (token_is(key, "keymap"))
        return read_keymap(value, options->keymap);
    if (token_is(key, "sound"))
        return read_sound(value, &options->sound);
    if (token_is(key, "size"))
        return read_size(value, &options->size);
    if (token_is(key, "hold"))
        return read_count(value, &options->hold);
    if (token_is(key, "record"))
        return read_switch(value, &options->record);
    if (token_is(key, "pace"))
        return read_switch(value, &options->pace);
    if (token_is(key, "profile"))
        return read_switch(value, &options->profile);
    if (token_is(key, "resume"))
        return read_resume(value, options);
    if (token_is(key, "memory"))
        return read_count(value, &options->memory_kb);
    if (key.length > GAME_PREFIX_LENGTH && memcmp(key.start, GAME_PREFIX, GAME_PREFIX_LENGTH) == 0)
        return read_game_option(key, value, options);
    return "a known key: scene, at, hud, video, usb, sound, keymap, size, hold, record, pace, "
           "profile or game.NAME";
}

bool options_parse(Options *options, const char *text, Complaint *complaint)
{
    Token rest = token_of(text);
    for (Token token = token_take(&rest); token.length > 0; token = token_take(&rest)) {
        Token value = token;
        const Token key = token_take_until(&value, '=');
        const char *expected =
            key.length < token.length ? read_option(key, value, options) : "KEY=VALUE";
        if (expected)
            return complain(complaint, "bad boot option '%.*s': expected %s",
                            int_min(token.length, QUOTED_MAX), token.start, expected);
    }
    return true;
}

const char *options_game_value(const Options *options, const char *name)
{
    const char *found = NULL;
    for (const char *entry = options->game; entry < options->game + options->game_length;) {
        const char *value = entry + strlen(entry) + 1;
        if (strcmp(entry, name) == 0)
            found = value;
        entry = value + strlen(value) + 1;
    }
    return found;
}
