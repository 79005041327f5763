#include "drivers/sound/hda_gpio.h"

#include "drivers/sound/hda_verbs.h"

enum { GPIO_0 = 1 << 0, GPIO_1 = 1 << 1, GPIO_2 = 1 << 2, GPIO_3 = 1 << 3 };
enum { ANY_MAKER = 0, DELL = 0x1028, APPLE = 0x106B, REALTEK = 0x10EC };

/* A codec's identity and its subsystem each have a maker above a product. */
enum { MAKER_SHIFT = 16 };

/* The first row that fits counts. */
static const struct {
    uint32_t first, last; /* identities */
    uint16_t maker;       /* of the PC */
    uint8_t gpios;
} families[] = {
    {0x10134206, 0x10134207, APPLE, GPIO_1 | GPIO_3}, /* Cirrus CS4206 and 4207 */
    {0x10134208, 0x10134208, APPLE, GPIO_0},          /* CS4208 */
    {0x10EC0885, 0x10EC0885, APPLE, GPIO_0},          /* Realtek ALC885 and 889A */
    {0x111D7603, 0x111D7603, ANY_MAKER, GPIO_0},      /* IDT 92HD75B3 */
    {0x111D7608, 0x111D7608, ANY_MAKER, GPIO_0},      /* 92HD75B2 */
    {0x111D7674, 0x111D7676, ANY_MAKER, GPIO_0},      /* 92HD73 */
    {0x111D76B0, 0x111D76CE, ANY_MAKER, GPIO_0},      /* 92HD71 and 89 */
    {0x83847616, 0x83847617, DELL, GPIO_2},           /* SigmaTel STAC9228 */
    {0x83847614, 0x83847629, ANY_MAKER, GPIO_0},      /* STAC9227 to 9274 */
    {0x83847680, 0x83847683, APPLE, GPIO_0 | GPIO_1}, /* STAC9221 */
    {0x838476A0, 0x838476A7, ANY_MAKER, GPIO_0},      /* STAC9205 */
};

/* Realtek has each PC describe itself in 16 bits, its "assembly ID". */
enum { ASSEMBLY_PIN = 0x1D, ASSEMBLY_VALID = 1 << 0, CHECKSUM_SHIFT = 16, CHECKSUM_BITS = 0xF };
enum { AMPLIFIER_SHIFT = 3, AMPLIFIER_BITS = 7 };

/* It takes the place of the subsystem's product, or else of the defaults of a pin that is wired to
 * nothing, with a count of its other set bits. 0 if there is none. */
static uint16_t assembly_id(HdaLink *link, unsigned codec, uint16_t product)
{
    if (product & ASSEMBLY_VALID && product != link->board)
        return product;
    const uint32_t defaults = hda_link_ask(link, codec, ASSEMBLY_PIN, GET_PIN_DEFAULTS);
    unsigned count = 0;
    for (uint16_t bits = (uint16_t)defaults >> 1; bits != 0; bits >>= 1)
        count += bits & 1;
    const bool is_valid = defaults & ASSEMBLY_VALID &&
                          defaults >> DEFAULTS_WIRING_SHIFT == WIRED_TO_NOTHING &&
                          (defaults >> CHECKSUM_SHIFT & CHECKSUM_BITS) == count;
    return is_valid ? (uint16_t)defaults : 0;
}

static uint8_t gpios_of(HdaLink *link, unsigned codec, unsigned group)
{
    static const uint8_t by_assembly[] = {[1] = GPIO_0, [3] = GPIO_1, [7] = GPIO_2};
    const uint32_t identity = hda_link_ask(link, codec, ROOT_NODE, GET_IDENTITY);
    const uint32_t subsystem = hda_link_ask(link, codec, group, GET_SUBSYSTEM);
    for (size_t i = 0; i < sizeof families / sizeof *families; i++)
        if (families[i].first <= identity && identity <= families[i].last &&
            (families[i].maker == ANY_MAKER || families[i].maker == subsystem >> MAKER_SHIFT))
            return families[i].gpios;
    if (identity >> MAKER_SHIFT != REALTEK)
        return 0;
    const uint16_t assembly = assembly_id(link, codec, (uint16_t)subsystem);
    return by_assembly[assembly >> AMPLIFIER_SHIFT & AMPLIFIER_BITS];
}

void hda_gpio_switch_on(HdaLink *link, unsigned codec, unsigned group)
{
    const uint8_t gpios = gpios_of(link, codec, group);
    if (gpios == 0)
        return;
    hda_link_ask(link, codec, group, SET_GPIO_ENABLED | gpios);
    hda_link_ask(link, codec, group, SET_GPIO_OUTPUTS | gpios);
    hda_link_ask(link, codec, group, SET_GPIO_DATA | gpios);
}
