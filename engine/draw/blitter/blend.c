#include "engine/draw/blitter/blend.h"
#include "engine/draw/blitter/mix_strips.h"

typedef uint16_t Pair __attribute__((aligned(1), may_alias));

/* A table index is a source pixel above a target pixel. With two of each in two registers, swapping
 * the target's high byte with the source's low byte makes both indices at once. */
ALWAYS_INLINE void blend_pair(uint8_t *target, uint32_t pair, const uint8_t *table)
{
    if (RARELY(pair == 0))
        return;
    uint32_t first = *(const Pair *)target;
    uint32_t second = pair;
    __asm__("xchg %h0, %b1" : "+a"(first), "+Q"(second));
    *(Pair *)target = (uint16_t)word_with_byte(table[first], 1, table[second]);
}

ALWAYS_INLINE void mix_blended(uint8_t *target, uint32_t source, const uint8_t *table)
{
    uint32_t left = (uint16_t)source;
    KEEP_IN(ECX, left);
    blend_pair(target, left, table);
    KEEP_IN(EBX, source);
    blend_pair(target + sizeof(Pair), source >> 16, table);
}

void blend_any(const Block *block, const uint8_t *table, bool mirrored)
{
    mix_block((Mixing){mix_blended, table, 32}, block, mirrored);
}

FAST_CALL void blend_16(const Block *block, const uint8_t *table)
{
    mix_strip((Mixing){mix_blended, table, 16}, block, false, 0, 16, UINT32_MAX);
}

void blend_cells(const CellBlock *cells, const void *context)
{
    const PlaneMoment *moment = context;
    const PackPlane *record = moment->plane->record;
    const uint8_t *blend_indices = (const uint8_t *)pack_items(&record->soft_alpha.pixels) +
                                   (ptrdiff_t)cells->part.y * record->cell_width + cells->part.x;
    const size_t cell_bytes = (size_t)record->cell_width * (size_t)record->cell_height;
    Block block = {.target_pitch = cells->pitch,
                   .source_pitch = record->cell_width,
                   .width = cells->part.width,
                   .height = cells->part.height};
    for (ptrdiff_t row = 0; row < cells->rows; row++) {
        const uint16_t *ids = plane_row(moment->plane, cells, row);
        block.target = cells->target + row * block.height * cells->pitch;
        for (int column = 0; column < cells->columns; column++, block.target += block.width) {
            const uint32_t id = ids[column] <= record->still_count
                                    ? ids[column]
                                    : plane_still_id(moment, ids[column]);
            if (id == 0 || id > record->translucent_count)
                continue;
            block.source = blend_indices + (id - 1) * cell_bytes;
            blend_block(&block, pack_items(&record->soft_alpha.table), false);
        }
    }
}
