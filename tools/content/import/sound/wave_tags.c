/* See wave_tags.h. */
#include "tools/content/import/sound/wave_tags.h"

#include <ogg/ogg.h>
#include <stdbool.h>
#include <string.h>

/* A comment that is longer, such as a cover picture, or later than these, is not wanted. */
enum { LONGEST_COMMENT = 100, MOST_COMMENTS = 1000 };

/* libogg is given the file in pieces, since it copies what it gets. */
enum { PIECE_SIZE = 1 << 12 };

typedef struct {
    const uint8_t *data;
    size_t size;
} Span;

/* Takes `size` bytes from the front, or all that are left. */
static Span take(Span *rest, size_t size)
{
    const Span taken = {rest->data, MIN(size, rest->size)};
    *rest = (Span){rest->data + taken.size, rest->size - taken.size};
    return taken;
}

static bool take_mark(Span *rest, const char *mark)
{
    const bool is_there = rest->size >= strlen(mark) && memcmp(rest->data, mark, strlen(mark)) == 0;
    take(rest, is_there ? strlen(mark) : 0);
    return is_there;
}

static uint32_t take_little_endian(Span *rest)
{
    uint32_t value = 0;
    const Span bytes = take(rest, sizeof value);
    memcpy(&value, bytes.data, bytes.size);
    return GUINT32_FROM_LE(value);
}

static size_t take_big_endian(Span *rest, size_t size, int bits_per_byte)
{
    const Span bytes = take(rest, size);
    size_t value = 0;
    for (size_t i = 0; i < bytes.size; i++)
        value = value << bits_per_byte | bytes.data[i];
    return value;
}

/* Vorbis, Opus and FLAC share this form: the encoder's name, a count, and that many comments. Each
 * text follows its length. */
static void add_vorbis_comments(GPtrArray *comments, Span rest)
{
    take(&rest, take_little_endian(&rest));
    const uint32_t count = take_little_endian(&rest);
    for (uint32_t i = 0; i < MIN(count, MOST_COMMENTS) && rest.size > 0; i++) {
        const Span text = take(&rest, take_little_endian(&rest));
        if (text.size <= LONGEST_COMMENT)
            g_ptr_array_add(comments, g_strndup((const char *)text.data, text.size));
    }
}

/* False at the file's end. */
static bool next_ogg_page(ogg_sync_state *pages, Span *rest, ogg_page *page)
{
    while (ogg_sync_pageout(pages, page) != 1) {
        const Span piece = take(rest, PIECE_SIZE);
        if (piece.size == 0)
            return false;
        memcpy(ogg_sync_buffer(pages, PIECE_SIZE), piece.data, piece.size);
        ogg_sync_wrote(pages, (long)piece.size);
    }
    return true;
}

/* The comments are the stream's second packet. */
static void read_ogg(GPtrArray *comments, Span rest)
{
    ogg_sync_state pages;
    ogg_stream_state stream;
    ogg_sync_init(&pages);
    ogg_stream_init(&stream, 0);
    ogg_packet packet;
    int packets = 0;
    for (ogg_page page; packets < 2 && next_ogg_page(&pages, &rest, &page);) {
        if (packets == 0)
            ogg_stream_reset_serialno(&stream, ogg_page_serialno(&page));
        ogg_stream_pagein(&stream, &page);
        while (packets < 2 && ogg_stream_packetout(&stream, &packet) == 1)
            packets++;
    }
    if (packets == 2) {
        Span header = {packet.packet, (size_t)packet.bytes};
        if (take_mark(&header, "\3vorbis") || take_mark(&header, "OpusTags"))
            add_vorbis_comments(comments, header);
    }
    ogg_stream_clear(&stream);
    ogg_sync_clear(&pages);
}

/* By RFC 9639, blocks of metadata follow the mark, each after its type and size. Some programs put
 * an ID3 tag before it all. */
static void read_flac(GPtrArray *comments, Span rest)
{
    enum { ID3_VERSION_AND_FLAGS = 3, ID3_SIZE_BYTES = 4, ID3_SIZE_BITS = 7 };
    enum { BLOCK_SIZE_BYTES = 3, LAST_BLOCK = 0x80, VORBIS_COMMENT = 4 };
    if (take_mark(&rest, "ID3")) {
        take(&rest, ID3_VERSION_AND_FLAGS);
        take(&rest, take_big_endian(&rest, ID3_SIZE_BYTES, ID3_SIZE_BITS));
    }
    for (bool has_more = take_mark(&rest, "fLaC"); has_more && rest.size > 0;) {
        const size_t type = take_big_endian(&rest, 1, CHAR_BIT);
        const Span block = take(&rest, take_big_endian(&rest, BLOCK_SIZE_BYTES, CHAR_BIT));
        const bool has_comments = (type & ~LAST_BLOCK) == VORBIS_COMMENT;
        if (has_comments)
            add_vorbis_comments(comments, block);
        has_more = !has_comments && !(type & LAST_BLOCK);
    }
}

static void read_mp3(WaveTags *tags, mpg123_handle *decoder)
{
    long delay = -1;
    mpg123_getstate(decoder, MPG123_ENC_DELAY, &delay, NULL);
    tags->has_mp3_padding = delay < 0;

    mpg123_id3v2 *id3 = NULL;
    mpg123_id3(decoder, NULL, &id3);
    for (size_t i = 0; id3 && i < MIN(id3->extras, MOST_COMMENTS); i++) {
        const mpg123_text *extra = &id3->extra[i];
        if (extra->description.fill > 0 && extra->text.fill > 0 &&
            extra->description.fill + extra->text.fill <= LONGEST_COMMENT)
            g_ptr_array_add(tags->comments,
                            g_strconcat(extra->description.p, "=", extra->text.p, NULL));
    }
}

WaveTags wave_tags_read(const WaveFile *file)
{
    WaveTags tags = {.comments = g_ptr_array_new_with_free_func(g_free)};
    const Span all = {(const uint8_t *)file->data, (size_t)file->size};
    const int container = file->info.format & SF_FORMAT_TYPEMASK;
    if (container == SF_FORMAT_OGG)
        read_ogg(tags.comments, all);
    else if (container == SF_FORMAT_FLAC)
        read_flac(tags.comments, all);
    else if (file->mp3)
        read_mp3(&tags, file->mp3);
    return tags;
}
