#include "tools/profile/shares.h"

#include "tools/emulator/backtrace.h"
#include "tools/image/kernel_file.h"

/* A 486's clocks: for a mean instruction with its waits for memory, and what these take more. */
enum { USUAL_CLOCKS = 3, MULTIPLY_CLOCKS = 16, DIVIDE_CLOCKS = 40, REPEAT_CLOCKS = 2 };

enum { OPERAND_SIZE = 0x66, REPEAT = 0xF3, TWO_BYTES = 0x0F, CALL = 0xE8, CALL_LENGTH = 5 };
enum { IMUL_BY_DWORD = 0x69, IMUL_BY_BYTE = 0x6B, IMUL_SECOND_BYTE = 0xAF };

/* These two opcodes leave it to bits 3 to 5 of the next byte to say what is done. */
enum { UNARY_BYTE = 0xF6, UNARY = 0xF7, UNARY_MUL = 4, UNARY_DIV = 6 };

static int slow_clocks_at(const KernelFile *kernel, uint32_t address)
{
    uint8_t bytes[3];
    kernel_file_copy(kernel, address, bytes, sizeof bytes);
    const uint8_t *code = bytes + (bytes[0] == OPERAND_SIZE);
    const int unary = code[0] == UNARY || code[0] == UNARY_BYTE ? code[1] >> 3 & 7 : 0;
    if (unary >= UNARY_DIV)
        return DIVIDE_CLOCKS;
    if (unary >= UNARY_MUL || code[0] == IMUL_BY_DWORD || code[0] == IMUL_BY_BYTE ||
        (code[0] == TWO_BYTES && code[1] == IMUL_SECOND_BYTE))
        return MULTIPLY_CLOCKS;
    return code[0] == REPEAT ? REPEAT_CLOCKS : 0;
}

/* The function that the game called, or 0 if it called through a pointer. The stack cannot say,
 * since that function may have ended with a jump to another. */
static uint32_t callee_of(const KernelFile *kernel, const ProfileSample *sample)
{
    const uint32_t after = sample->game_address + 1;
    uint8_t code[CALL_LENGTH];
    uint32_t distance;
    kernel_file_copy(kernel, after - CALL_LENGTH, code, sizeof code);
    memcpy(&distance, code + 1, sizeof distance);
    return code[0] == CALL ? after + GUINT32_FROM_LE(distance) : 0;
}

static bool is_in_engine(const ProfileSample *sample)
{
    return sample->game_address != sample->address;
}

/* By address: its first Call. */
static GHashTable *look_up(const KernelFile *kernel, const GArray *samples)
{
    GHashTable *calls_at = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < samples->len; i++) {
        const ProfileSample *sample = &g_array_index(samples, ProfileSample, i);
        g_hash_table_add(calls_at, GUINT_TO_POINTER(sample->game_address));
        if (sample->game_address != 0 && is_in_engine(sample))
            g_hash_table_add(calls_at, GUINT_TO_POINTER(callee_of(kernel, sample)));
    }
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GList) addresses = g_hash_table_get_keys(calls_at);
    for (const GList *address = addresses; address; address = address->next)
        g_ptr_array_add(words, g_strdup_printf("%x", GPOINTER_TO_UINT(address->data)));
    g_ptr_array_add(words, NULL);

    const GArray *calls = backtrace_calls(kernel, (char **)words->pdata);
    for (guint i = calls->len; i-- > 0;) {
        Call *call = &g_array_index(calls, Call, i);
        g_hash_table_insert(calls_at, GUINT_TO_POINTER(call->address), call);
    }
    return calls_at;
}

static Share owner_of(const KernelFile *kernel, GHashTable *calls_at, const ProfileSample *sample)
{
    if (sample->is_mixing)
        return (Share){.function = "(mixing sound)"};
    if (sample->game_address == 0)
        return (Share){.function = "(the kernel)"};

    /* An inline function of the engine's, such as int_min(), is part of the game's own code. */
    const Call *call = g_hash_table_lookup(calls_at, GUINT_TO_POINTER(sample->game_address));
    while (!call->is_games && call->is_inlined)
        call++;
    if (!is_in_engine(sample))
        return (Share){.function = call->function, .place = call->place};

    const uint32_t address = callee_of(kernel, sample);
    const Call *callee = g_hash_table_lookup(calls_at, GUINT_TO_POINTER(address));
    while (callee->is_inlined)
        callee++;
    return (Share){call->function, call->place, address != 0 ? callee->function : "a pointer", 0};
}

/* Adds to the share of the same line, or with `by_function`, of any line of the same function. */
static void add(GArray *shares, Share share, bool by_function)
{
    for (guint i = 0; i < shares->len; i++) {
        Share *old = &g_array_index(shares, Share, i);
        if (g_str_equal(old->function, share.function) &&
            g_strcmp0(old->called, share.called) == 0 &&
            (by_function || g_strcmp0(old->place, share.place) == 0)) {
            old->share += share.share;
            return;
        }
    }
    g_array_append_val(shares, share);
}

static int largest_first(const void *a, const void *b)
{
    const Share *first = a, *second = b;
    return (first->share < second->share) - (first->share > second->share);
}

/* Gathers each function's own lines under the busiest of them. */
static GArray *summarise(GArray *lines)
{
    double total = 0;
    for (guint i = 0; i < lines->len; i++)
        total += g_array_index(lines, Share, i).share;
    g_array_sort(lines, largest_first);
    GArray *shares = g_array_new(FALSE, FALSE, sizeof(Share));
    for (guint i = 0; i < lines->len; i++) {
        Share line = g_array_index(lines, Share, i);
        line.share /= total;
        add(shares, line, !line.called);
    }
    g_array_sort(shares, largest_first);
    return shares;
}

Shares shares_of(const Measurement *measurement, const char *kernel_path)
{
    const KernelFile kernel = kernel_file_read(kernel_path);
    const Counts *counts = &measurement->scrolling;
    g_autoptr(GHashTable) calls_at = look_up(&kernel, measurement->samples);
    g_autoptr(GArray) mean = g_array_new(FALSE, FALSE, sizeof(Share));
    g_autoptr(GArray) worst = g_array_new(FALSE, FALSE, sizeof(Share));
    double instructions = 0, slow_clocks = 0;
    for (guint i = 0; i < measurement->samples->len; i++) {
        const ProfileSample *sample = &g_array_index(measurement->samples, ProfileSample, i);
        if (sample->frame > counts->frames->len || !counts_is_played(counts, sample->frame))
            continue;
        const bool is_worst = sample->frame == counts->worst_frame;
        const double weight = is_worst ? measurement->worst_interval : measurement->interval;
        const int slow = slow_clocks_at(&kernel, sample->address);
        instructions += weight;
        slow_clocks += weight * slow;

        Share line = owner_of(&kernel, calls_at, sample);
        line.share = weight * (USUAL_CLOCKS + slow);
        add(mean, line, false);
        if (is_worst && !sample->is_mixing)
            add(worst, line, false);
    }
    g_bytes_unref(kernel.elf);
    const double to_frame = (counts->work + counts->mixing) / MAX(instructions, 1);
    return (Shares){summarise(mean), summarise(worst), slow_clocks * to_frame};
}
