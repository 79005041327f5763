/* A VGA is five devices behind a few ports, and setting a mode means giving each its registers:
 *
 *     the CPU -> graphics controller -> memory -> attribute controller -> DAC -> the monitor
 *                                          ^
 *                the sequencer picks its bitplanes; the CRTC times the beam and scans it
 *
 * The memory is four bitplanes of 64 KB. Mode 13h "chains" them, so that the CPU sees one byte for
 * each pixel at 0xA0000. The values below are IBM's for that mode. dac.c has the DAC. */
#include "drivers/video/vga.h"

#include "drivers/pc/port.h"

#include <string.h>
#include <tileboot/palette.h>

enum { GRAPHICS_MEMORY = 0xA0000, TEXT_MEMORY = 0xB8000 };

/* The sequencer, graphics controller and CRTC take an index, and a value at the next port. */
enum {
    ATTRIBUTE = 0x3C0,
    MISC_OUTPUT = 0x3C2,
    SEQUENCER = 0x3C4,
    GRAPHICS = 0x3CE,
    CRTC = 0x3D4,
    STATUS = 0x3DA,
};
enum { STATUS_BLANKING = 1 << 0, STATUS_RETRACE = 1 << 3 };

enum { SEQ_RESET, SEQ_CLOCKING, SEQ_MAP_MASK, SEQ_FONT_SELECT, SEQ_MEMORY_MODE };
enum { RESET_HOLD = 0x01, RESET_RUN = 0x03, ALL_BITPLANES = 0x0F, TEXT_BITPLANES = 0x03 };
enum { MEMORY_ODD_EVEN = 0x02, MEMORY_PLANAR = 0x06, MEMORY_CHAIN_4 = 0x0E };

enum { GC_MODE = 5, GC_MISC, GC_COLOUR_CARE, GC_BIT_MASK, GC_COUNT };

enum {
    CRTC_H_TOTAL,
    CRTC_H_DISPLAY_END,
    CRTC_H_BLANK_START,
    CRTC_H_BLANK_END,
    CRTC_H_RETRACE_START,
    CRTC_H_RETRACE_END,
    CRTC_V_TOTAL,
    CRTC_OVERFLOW,
    CRTC_PRESET_ROW,
    CRTC_MAX_SCAN_LINE,
    CRTC_CURSOR_START,
    CRTC_CURSOR_END,
    CRTC_START_HIGH,
    CRTC_START_LOW,
    CRTC_CURSOR_HIGH,
    CRTC_CURSOR_LOW,
    CRTC_V_RETRACE_START,
    CRTC_V_RETRACE_END, /* its top bit locks the first eight registers */
    CRTC_V_DISPLAY_END,
    CRTC_OFFSET,
    CRTC_UNDERLINE,
    CRTC_V_BLANK_START,
    CRTC_V_BLANK_END,
    CRTC_MODE,
    CRTC_LINE_COMPARE,
    CRTC_COUNT,
};
enum { CURSOR_OFF = 0x20, UNDERLINE_DWORD_MODE = 0x40, MODE_WORDS = 0xA3, MODE_BYTES = 0xE3 };

enum { ATTR_MODE = 0x10, ATTR_BORDER, ATTR_PLANE_ENABLE, ATTR_PANNING, ATTR_COLOUR_SELECT };
enum { ATTR_SCREEN_ON = 0x20 };

enum { MISC_400_LINES_25_MHZ = 0x63, MISC_480_LINES_25_MHZ = 0xE3, CLOCKING_8_DOTS = 0x01 };
enum { FONT_BITPLANE = 2, FONT_SLOT_SIZE = 32, LINES_A_ROW = 2, TEXT_LINES_A_ROW = 16 };
enum { BLANKING_POLLS = 20000 };

/* Both modes have the same timing: 640 by 400 dots at 70 Hz. Across, the CRTC counts in units of 8
 * dots. Down, it counts lines, and CRTC_OVERFLOW holds the high bits of those counts. */
static const uint8_t crtc_timing[CRTC_COUNT] = {
    [CRTC_H_TOTAL] = 0x5F,         [CRTC_H_DISPLAY_END] = 0x4F,   [CRTC_H_BLANK_START] = 0x50,
    [CRTC_H_BLANK_END] = 0x82,     [CRTC_H_RETRACE_START] = 0x54, [CRTC_H_RETRACE_END] = 0x80,
    [CRTC_V_TOTAL] = 0xBF,         [CRTC_OVERFLOW] = 0x1F,        [CRTC_CURSOR_START] = CURSOR_OFF,
    [CRTC_V_RETRACE_START] = 0x9C, [CRTC_V_RETRACE_END] = 0x8E,   [CRTC_V_DISPLAY_END] = 0x8F,
    [CRTC_OFFSET] = 0x28,          [CRTC_V_BLANK_START] = 0x96,   [CRTC_V_BLANK_END] = 0xB9,
    [CRTC_MODE] = MODE_WORDS,      [CRTC_LINE_COMPARE] = 0xFF,
};

typedef struct {
    uint8_t map_mask, memory_mode;
    uint8_t max_scan_line, underline;
    uint8_t graphics[GC_COUNT];
    uint8_t attribute_mode;
} Mode;

static const Mode mode_13h = {
    .map_mask = ALL_BITPLANES,
    .memory_mode = MEMORY_CHAIN_4,
    .max_scan_line = 0x41, /* each row twice */
    .underline = UNDERLINE_DWORD_MODE,
    .graphics = {[GC_MODE] = 0x40, /* 256 colours */
                 [GC_MISC] = 0x05, /* graphics, at GRAPHICS_MEMORY */
                 [GC_COLOUR_CARE] = ALL_BITPLANES,
                 [GC_BIT_MASK] = 0xFF},
    .attribute_mode = 0x41, /* graphics, 8 bits a pixel */
};

static const Mode mode_text = {
    .map_mask = TEXT_BITPLANES,
    .memory_mode = MEMORY_ODD_EVEN,
    .max_scan_line = 0x40 | (TEXT_LINES_A_ROW - 1),
    .underline = 0x1F,             /* out of sight */
    .graphics = {[GC_MODE] = 0x10, /* characters and colours alternate */
                 [GC_MISC] = 0x0E, /* text, at TEXT_MEMORY */
                 [GC_COLOUR_CARE] = ALL_BITPLANES,
                 [GC_BIT_MASK] = 0xFF},
};

static void write_register(uint16_t port, int index, uint8_t value)
{
    port_write16(port, (uint16_t)(value << 8 | index));
}

/* The attribute controller takes its index and its value at one port, in turn. */
static void write_attribute(int index, uint8_t value)
{
    port_read8(STATUS); /* makes the next write an index */
    port_write8(ATTRIBUTE, (uint8_t)index);
    port_write8(ATTRIBUTE, value);
}

static void enter_mode(const Mode *mode)
{
    write_register(SEQUENCER, SEQ_RESET, RESET_HOLD);
    port_write8(MISC_OUTPUT, MISC_400_LINES_25_MHZ);
    write_register(SEQUENCER, SEQ_CLOCKING, CLOCKING_8_DOTS);
    write_register(SEQUENCER, SEQ_MAP_MASK, mode->map_mask);
    write_register(SEQUENCER, SEQ_FONT_SELECT, 0);
    write_register(SEQUENCER, SEQ_MEMORY_MODE, mode->memory_mode);
    write_register(SEQUENCER, SEQ_RESET, RESET_RUN);

    write_register(CRTC, CRTC_V_RETRACE_END, 0); /* unlocks the first eight */
    for (int i = 0; i < CRTC_COUNT; i++)
        write_register(CRTC, i, crtc_timing[i]);
    write_register(CRTC, CRTC_MAX_SCAN_LINE, mode->max_scan_line);
    write_register(CRTC, CRTC_UNDERLINE, mode->underline);

    for (int i = 0; i < GC_COUNT; i++)
        write_register(GRAPHICS, i, mode->graphics[i]);

    for (int i = 0; i < COLOUR_STANDARD_COUNT; i++)
        write_attribute(i, (uint8_t)i);
    write_attribute(ATTR_MODE, mode->attribute_mode);
    write_attribute(ATTR_BORDER, 0);
    write_attribute(ATTR_PLANE_ENABLE, ALL_BITPLANES);
    write_attribute(ATTR_COLOUR_SELECT, 0);
    vga_set_panning(0); /* which also turns the screen on: see ATTR_SCREEN_ON */
}

uint8_t *vga_enter_13h(void)
{
    enter_mode(&mode_13h);
    return physical_memory(GRAPHICS_MEMORY);
}

/* Lines count from the top of the picture. These are IBM's, for modes 13h and 12h. */
typedef struct {
    uint8_t misc_output; /* the polarities of the sync pulses tell a monitor which timing it is */
    int picture_end, blank_start, retrace_start, blank_end, total;
} Lines;

static const Lines timings[] = {
    [VGA_70_HZ] = {MISC_400_LINES_25_MHZ, 400, 406, 412, 441, 449},
    [VGA_60_HZ] = {MISC_480_LINES_25_MHZ, 480, 487, 490, 516, 525},
};

static int frame_lines, lines_to_picture;

/* CRTC_OVERFLOW holds bit 8 of five counts, and bit 9 of the total. */
static uint8_t overflow_of(int total, int last_line, int retrace_start, int blank_start)
{
    enum { LINE_COMPARE_BIT_8 = 1 << 4 };
    return (uint8_t)((total >> 8 & 1) | (last_line >> 8) << 1 | (retrace_start >> 8) << 2 |
                     (blank_start >> 8) << 3 | LINE_COMPARE_BIT_8 | (total >> 9) << 5);
}

/* A shorter picture is centred by bringing the retrace forward, by half of the lines that it lacks.
 * The monitor gets the same pulses as ever, with a border above and below the picture. */
void vga_set_timing(VgaTiming timing, int rows)
{
    enum { RETRACE_LINES = 2, RETRACE_END_MASK = 0x0F, LOCK = 0x80 };
    const Lines *lines = &timings[timing];
    const int last_line = rows * LINES_A_ROW - 1;
    const int border = (lines->picture_end - rows * LINES_A_ROW) / 2;
    const int blank_start = lines->blank_start - border;
    const int retrace_start = lines->retrace_start - border;
    const int total = lines->total - 2; /* as the CRTC wants it */

    port_write8(MISC_OUTPUT, lines->misc_output);
    write_register(CRTC, CRTC_V_RETRACE_END, 0); /* unlocks the first eight */
    write_register(CRTC, CRTC_V_TOTAL, (uint8_t)total);
    write_register(CRTC, CRTC_OVERFLOW, overflow_of(total, last_line, retrace_start, blank_start));
    write_register(CRTC, CRTC_V_DISPLAY_END, (uint8_t)last_line);
    write_register(CRTC, CRTC_V_BLANK_START, (uint8_t)blank_start);
    write_register(CRTC, CRTC_V_BLANK_END, (uint8_t)(lines->blank_end - border));
    write_register(CRTC, CRTC_V_RETRACE_START, (uint8_t)retrace_start);
    write_register(CRTC, CRTC_V_RETRACE_END,
                   LOCK | ((retrace_start + RETRACE_LINES) & RETRACE_END_MASK));
    frame_lines = lines->total;
    lines_to_picture = lines->total - retrace_start;
}

int vga_frame_lines(void)
{
    return frame_lines;
}

int vga_lines_to_row(int row)
{
    return lines_to_picture + row * LINES_A_ROW;
}

void vga_set_chained(bool is_chained)
{
    write_register(SEQUENCER, SEQ_MEMORY_MODE, is_chained ? MEMORY_CHAIN_4 : MEMORY_PLANAR);
    write_register(SEQUENCER, SEQ_MAP_MASK, ALL_BITPLANES);
    write_register(CRTC, CRTC_UNDERLINE, is_chained ? UNDERLINE_DWORD_MODE : 0);
    write_register(CRTC, CRTC_MODE, is_chained ? MODE_WORDS : MODE_BYTES);
}

volatile uint8_t *vga_select_bitplane(int bitplane)
{
    write_register(SEQUENCER, SEQ_MAP_MASK, (uint8_t)(1 << bitplane));
    return physical_memory(GRAPHICS_MEMORY);
}

void vga_set_start(uint32_t origin)
{
    /* The address takes two writes, and a retrace between them would show a mixture of old and new.
     * So wait until the beam is drawing, when the retrace is at least 12 lines away. */
    for (int i = 0; i < BLANKING_POLLS && (port_read8(STATUS) & STATUS_BLANKING); i++)
        continue;
    const uint32_t address = origin / VGA_BITPLANES;
    write_register(CRTC, CRTC_START_HIGH, (uint8_t)(address >> 8));
    write_register(CRTC, CRTC_START_LOW, (uint8_t)address);
}

void vga_set_panning(uint32_t origin)
{
    write_attribute(ATTR_PANNING | ATTR_SCREEN_ON,
                    (uint8_t)(origin % VGA_BITPLANES * 2)); /* in dots, of which a pixel is two */
}

bool vga_in_retrace(void)
{
    return port_read8(STATUS) & STATUS_RETRACE;
}

void vga_enter_text(const Font *font)
{
    /* Graphics overwrite the BIOS's font, which lives in a bitplane. */
    uint8_t *memory = vga_enter_13h();
    vga_set_chained(false);
    memset(memory, 0, VGA_BITPLANE_SIZE);
    volatile uint8_t *slots = vga_select_bitplane(FONT_BITPLANE);
    for (int code = 0; code < FONT_GLYPHS; code++)
        for (int line = 0; line < TEXT_LINES_A_ROW; line++)
            slots[code * FONT_SLOT_SIZE + line] = font->glyphs[code].rows[line / 2];
    enter_mode(&mode_text);
}

void vga_write_text(Point cell, const char *text, uint8_t colour)
{
    volatile uint16_t *cells = physical_memory(TEXT_MEMORY);
    for (int i = 0; text[i] != '\0'; i++)
        cells[cell.y * VGA_TEXT_COLUMNS + cell.x + i] = (uint16_t)(colour << 8 | (uint8_t)text[i]);
}
