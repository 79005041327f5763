/* The keys that play the game. The player chooses one on the keyboard and one on the gamepad for
 * each action. The menus' keys never change, so no choice can lock the player out of them. */
#pragma once

#include <stdint.h>
#include <tileboot.h>

/* Saves depend on the order of both. */
typedef enum { ACTION_LEFT, ACTION_RIGHT, ACTION_JUMP, ACTION_PAUSE, ACTION_COUNT } Action;
typedef enum { DEVICE_KEYBOARD, DEVICE_GAMEPAD, DEVICE_COUNT } Device;

typedef struct {
    uint16_t of[ACTION_COUNT][DEVICE_COUNT]; /* each is a Key */
} Keys;

Keys default_keys(void);

/* DEVICE_COUNT for the mouse, any gamepad but the first, or a value that is no key. */
Device key_device(Key key);

/* False for those, and for the keys that the demo keeps for itself, such as Tab. */
bool key_can_be_bound(Key key);

/* If another action has the key, the two swap, so that none is ever left without one. */
void keys_bind(Keys *keys, Action action, Key key);

/* An action that has its default key also answers to some spare ones, such as Up for a jump, unless
 * those are bound to something else. */
bool action_down(const Keys *keys, Action action);
bool action_pressed(const Keys *keys, Action action);
