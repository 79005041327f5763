#include "drivers/usb/pads/hid_buttons.h"

enum {
    VENDOR_DRAGONRISE = 0x0079,
    VENDOR_SONY = 0x054C,
    VENDOR_NINTENDO = 0x057E,
    VENDOR_BUFFALO = 0x0583,
    VENDOR_PERSONAL = 0x0810,
    VENDOR_SNES_COPIES = 0x081F,
    VENDOR_GREENASIA = 0x0E8F,
    VENDOR_HORI = 0x0F0D,
    VENDOR_RETROLINK = 0x12BD,
    VENDOR_8BITDO = 0x2DC8,
};
enum { DUALSHOCK_3 = 0x0268 };
enum { ORDER_LENGTH = 12, SMALL_BUTTON_COUNT = 9, ANDROID_BUTTON_COUNT = 15 };

enum {
    A = GAMEPAD_BIT(A),
    B = GAMEPAD_BIT(B),
    X = GAMEPAD_BIT(X),
    Y = GAMEPAD_BIT(Y),
    LEFT = GAMEPAD_BIT(LEFT_SHOULDER),
    RIGHT = GAMEPAD_BIT(RIGHT_SHOULDER),
    SELECT = GAMEPAD_BIT(SELECT),
    START = GAMEPAD_BIT(START),
};

/* From button 1. Triggers count as shoulders. */
typedef uint16_t Order[ORDER_LENGTH];

static const Order from_the_left = {X, A, B, Y, LEFT, RIGHT, LEFT, RIGHT, SELECT, START};
static const Order from_the_top = {Y, B, A, X, LEFT, RIGHT, LEFT, RIGHT, SELECT, START};
static const Order small = {A, B, X, Y, LEFT, RIGHT, SELECT, START};
static const Order android = {A, B, 0, X, Y, 0, LEFT, RIGHT, LEFT, RIGHT, SELECT, START};

/* `small` and `android` for pads that are lettered as Nintendo's: A on the right, and X on top. */
static const Order small_swapped = {B, A, Y, X, LEFT, RIGHT, SELECT, START};
static const Order android_swapped = {B, A, 0, Y, X, 0, LEFT, RIGHT, LEFT, RIGHT, SELECT, START};

/* Common pads whose number of buttons would mislead. The first row that fits counts. */
static const struct {
    uint16_t vendor, first_product, last_product;
    const uint16_t *order;
} exceptions[] = {
    {VENDOR_SONY, 0x0CDA, 0x0CDA, from_the_top}, /* PlayStation Classic */
    {VENDOR_SONY, 0, UINT16_MAX, from_the_left},
    {VENDOR_HORI, 0, UINT16_MAX, from_the_left},
    {VENDOR_DRAGONRISE, 0x0000, 0x0FFF, from_the_top},
    {VENDOR_PERSONAL, 0, UINT16_MAX, from_the_top},
    {VENDOR_SNES_COPIES, 0, UINT16_MAX, from_the_top},
    {VENDOR_GREENASIA, 0x0000, 0x1009, from_the_top},
    {VENDOR_RETROLINK, 0xD015, 0xE002, from_the_top},
    {VENDOR_BUFFALO, 0x2060, 0x2060, small_swapped},
    {VENDOR_8BITDO, 0x3000, 0x3010, android_swapped}, /* SN30, wired Pro 2 */
    {VENDOR_8BITDO, 0x6000, 0x6009, android_swapped}, /* SN30 Pro, Pro 2, Pro 3 */
    {VENDOR_8BITDO, 0x9000, 0x9020, android_swapped}, /* N30 Pro, Zero 2, Micro */
    {VENDOR_8BITDO, 0xAB11, 0xAB21, android_swapped}, /* NES30, SFC30 */
};

static const uint16_t *order_of(const HidDevice *device)
{
    const UsbIdentity pad = device->identity;
    for (size_t i = 0; i < sizeof exceptions / sizeof *exceptions; i++)
        if (exceptions[i].vendor == pad.vendor && exceptions[i].first_product <= pad.product &&
            pad.product <= exceptions[i].last_product)
            return exceptions[i].order;
    if (device->button_count <= SMALL_BUTTON_COUNT)
        return small;
    return device->button_count < ANDROID_BUTTON_COUNT ? from_the_left : android;
}

uint16_t hid_buttons(const HidDevice *device)
{
    const uint16_t *order = order_of(device);
    uint16_t buttons = 0;
    for (int i = 0; i < ORDER_LENGTH; i++)
        if (device->numbered_buttons >> i & 1)
            buttons |= order[i];
    return buttons;
}

bool hid_needs_own_driver(UsbIdentity identity)
{
    return identity.vendor == VENDOR_NINTENDO ||
           (identity.vendor == VENDOR_SONY && identity.product == DUALSHOCK_3);
}
