/* See wave_file.h. */
#include "tools/content/import/sound/wave_file.h"

#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

static sf_count_t memory_size(void *memory)
{
    return ((const WaveFile *)memory)->size;
}

static sf_count_t memory_tell(void *memory)
{
    return ((const WaveFile *)memory)->position;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *context)
{
    WaveFile *memory = context;
    const sf_count_t from = whence == SEEK_SET   ? 0
                            : whence == SEEK_CUR ? memory->position
                                                 : memory->size;
    if (offset < -from || offset > SF_COUNT_MAX - from)
        return -1;
    return memory->position = from + offset;
}

static sf_count_t memory_read(void *target, sf_count_t count, void *context)
{
    WaveFile *memory = context;
    count = MIN(count, memory->size - memory->position);
    if (count <= 0)
        return 0;
    memcpy(target, memory->data + memory->position, (size_t)count);
    memory->position += count;
    return count;
}

static mpg123_handle *open_mp3(const WaveFile *file)
{
    mpg123_handle *mp3 = mpg123_new(NULL, NULL);
    mpg123_param(mp3, MPG123_ADD_FLAGS, MPG123_GAPLESS | MPG123_NO_FRANKENSTEIN, 0);
    mpg123_format_none(mp3);
    mpg123_format(mp3, file->info.samplerate,
                  file->info.channels == 2 ? MPG123_STEREO : MPG123_MONO, MPG123_ENC_FLOAT_32);
    mpg123_open_feed(mp3);
    mpg123_feed(mp3, (const uint8_t *)file->data, (size_t)file->size);
    mpg123_getformat(mp3, NULL, NULL, NULL); /* which reads the tags and the first frame */
    return mp3;
}

SNDFILE *wave_file_open(WaveFile *file, GBytes *bytes)
{
    static SF_VIRTUAL_IO calls = {memory_size, memory_seek, memory_read, NULL, memory_tell};
    *file = (WaveFile){.data = g_bytes_get_data(bytes, NULL),
                       .size = (sf_count_t)g_bytes_get_size(bytes),
                       .saved_stderr = dup(STDERR_FILENO)};
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
    file->handle = sf_open_virtual(&calls, SFM_READ, &file->info, file);
    if (file->handle && (file->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG)
        file->mp3 = open_mp3(file);
    return file->handle;
}

int wave_file_read(const WaveFile *file, float *values, int frames)
{
    if (!file->mp3) {
        const sf_count_t count = sf_readf_float(file->handle, values, frames);
        return sf_error(file->handle) ? -1 : (int)count;
    }
    const size_t frame_size = sizeof *values * (size_t)file->info.channels;
    size_t size = 0;
    const int status = mpg123_read(file->mp3, values, (size_t)frames * frame_size, &size);
    const bool is_read = status == MPG123_OK || status == MPG123_NEED_MORE || status == MPG123_DONE;
    return is_read ? (int)(size / frame_size) : -1;
}

void wave_file_close(WaveFile *file)
{
    mpg123_delete(file->mp3);
    if (file->handle)
        sf_close(file->handle);
    dup2(file->saved_stderr, STDERR_FILENO);
    close(file->saved_stderr);
}
