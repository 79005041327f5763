#include "drivers/pc/browser.h"

#include "drivers/pc/port.h"

/* The page carries a request out at once, on the memory that ADDRESS and SIZE describe. */
enum { SIGNATURE = 0xE80, ADDRESS = 0xE84, SIZE = 0xE88, REQUEST = 0xE8C, RESULT = REQUEST };
enum { TIME = 0xE90, SIGNATURE_VALUE = 0x54425731 };

typedef enum { REQUEST_INPUT = 1, REQUEST_READ_SAVE, REQUEST_WRITE_SAVE, REQUEST_PAINT } Request;

static bool is_present;

void browser_detect(void)
{
    is_present = port_read32(SIGNATURE) == SIGNATURE_VALUE;
}

bool browser_is_present(void)
{
    return is_present;
}

Time browser_time(void)
{
    return port_read32(TIME);
}

static uint32_t ask(Request request, const void *data, size_t size)
{
    port_write32(ADDRESS, (uintptr_t)data);
    port_write32(SIZE, size);
    port_write32(REQUEST, request);
    return port_read32(RESULT);
}

BrowserInput browser_input(void)
{
    BrowserInput input = {0};
    ask(REQUEST_INPUT, &input, sizeof input);
    return input;
}

BrowserPaint browser_paint(void)
{
    BrowserPaint paint = {0};
    ask(REQUEST_PAINT, &paint, sizeof paint);
    return paint;
}

size_t browser_read_save(void *data, size_t capacity)
{
    return ask(REQUEST_READ_SAVE, data, capacity);
}

bool browser_write_save(const void *data, size_t size)
{
    return ask(REQUEST_WRITE_SAVE, data, size) != 0;
}
