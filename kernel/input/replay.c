#include "kernel/input/replay.h"

#include "kernel/input/state.h"

#include <tileboot/system.h>

typedef struct {
    RecordingReader reader;
    InputEvent next;
    bool has_next;
} Player;

static Player replay, past;

static void read_next(Player *player)
{
    Complaint complaint;
    const RecordingStatus status = recording_next(&player->reader, &player->next, &complaint);
    if (status == RECORDING_BAD)
        panic("the recording, %s", complaint.text);
    player->has_next = status == RECORDING_EVENT;
}

static void play(Player *player, int frame, bool is_applied)
{
    for (; player->has_next && player->next.frame <= frame; read_next(player))
        if (is_applied)
            state_apply(player->next);
}

void replay_start(const char *recording)
{
    replay.reader = recording_open(recording);
    read_next(&replay);
}

bool replay_is_playing(void)
{
    return replay.has_next;
}

void replay_play(int frame, bool is_applied)
{
    play(&replay, frame, is_applied);
}

void replay_start_past(const char *recording)
{
    past.reader = recording_open(recording);
    read_next(&past);
}

void replay_play_past(int frame)
{
    play(&past, frame, true);
}
