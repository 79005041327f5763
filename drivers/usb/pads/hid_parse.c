/* Picks from a descriptor's inputs the controls that a game can use. The usages' numbers are those
 * of the HID Usage Tables. */
#include "drivers/usb/pads/descriptor.h"
#include "drivers/usb/pads/hid.h"

#define DESKTOP(number)   (0x01U << HID_PAGE_SHIFT | (number))
#define BUTTON(number)    (0x09U << HID_PAGE_SHIFT | (number))
#define DIGITIZER(number) (0x0DU << HID_PAGE_SHIFT | (number))
#define KEY_BIT(name)     (KEY_GAMEPAD_##name - KEY_GAMEPAD_UP)

enum { VALUE_BITS_MAX = 32, VALUES_MAX = 64 };

/* Touchpads are left out: their positions are not places on the screen. */
static const struct {
    HidUsage usage;
    HidKind kind;
} applications[] = {
    {DESKTOP(0x01), HID_POINTER},   /* pointer */
    {DESKTOP(0x02), HID_POINTER},   /* mouse */
    {DESKTOP(0x04), HID_GAMEPAD},   /* joystick */
    {DESKTOP(0x05), HID_GAMEPAD},   /* gamepad */
    {DIGITIZER(0x01), HID_POINTER}, /* digitizer */
    {DIGITIZER(0x02), HID_POINTER}, /* pen */
    {DIGITIZER(0x04), HID_POINTER}, /* touch screen */
};

static const struct {
    HidUsage usage;
    HidKind only_for; /* or 0 */
    HidRole role;
    uint8_t number;
} controls[] = {
    {DESKTOP(0x30), 0, HID_ROLE_X, 0},
    {DESKTOP(0x31), 0, HID_ROLE_Y, 0},
    {DESKTOP(0x39), HID_GAMEPAD, HID_ROLE_HAT, 0},
    {DESKTOP(0x3D), HID_GAMEPAD, HID_ROLE_NAMED_BUTTON, KEY_BIT(START)},
    {DESKTOP(0x3E), HID_GAMEPAD, HID_ROLE_NAMED_BUTTON, KEY_BIT(SELECT)},
    {DESKTOP(0x90), HID_GAMEPAD, HID_ROLE_NAMED_BUTTON, KEY_BIT(UP)},
    {DESKTOP(0x91), HID_GAMEPAD, HID_ROLE_NAMED_BUTTON, KEY_BIT(DOWN)},
    {DESKTOP(0x92), HID_GAMEPAD, HID_ROLE_NAMED_BUTTON, KEY_BIT(RIGHT)},
    {DESKTOP(0x93), HID_GAMEPAD, HID_ROLE_NAMED_BUTTON, KEY_BIT(LEFT)},
    {DIGITIZER(0x42), HID_POINTER, HID_ROLE_NAMED_BUTTON, 0}, /* the tip */
    {DIGITIZER(0x44), HID_POINTER, HID_ROLE_NAMED_BUTTON, 1}, /* a pen's side button */
};

static HidKind kind_of(HidUsage application)
{
    for (size_t i = 0; i < sizeof applications / sizeof *applications; i++)
        if (applications[i].usage == application)
            return applications[i].kind;
    return 0;
}

/* The role is HID_ROLE_NONE if the value is of no use. */
static HidField field_for(HidKind kind, const HidInput *input, uint32_t index, HidUsage usage)
{
    HidField field = {
        .minimum = input->minimum,
        .maximum = input->maximum,
        .offset = (uint16_t)(input->offset + index * input->size),
        .size = (uint8_t)input->size,
        .count = 1,
        .report_id = input->report_id,
        .is_relative = input->is_relative,
    };
    if (usage >= BUTTON(input->is_list ? 0 : 1) && usage <= BUTTON(HID_BUTTONS_MAX)) {
        field.role = input->is_list ? HID_ROLE_BUTTON_LIST : HID_ROLE_BUTTON;
        field.number = (uint8_t)usage;
    }
    for (size_t i = 0; i < sizeof controls / sizeof *controls && !input->is_list; i++) {
        if (controls[i].usage == usage && (!controls[i].only_for || controls[i].only_for == kind)) {
            field.role = (uint8_t)controls[i].role;
            field.number = controls[i].number;
        }
    }
    return field;
}

static bool continues(const HidField *last, const HidField *next)
{
    return last->role == HID_ROLE_BUTTON && next->role == HID_ROLE_BUTTON &&
           last->report_id == next->report_id && last->size == next->size &&
           last->offset + last->count * last->size == next->offset &&
           last->number + last->count == next->number;
}

/* When a control comes twice, the second is another stick or another finger. But some cheap
 * gamepads name X several times in one input, from `input_offset` on, and use only the last. */
static void add_field(HidDevice *device, HidField field, uint32_t input_offset)
{
    HidField *const end = device->fields + device->field_count;
    for (HidField *old = device->fields; old < end; old++) {
        if (continues(old, &field)) {
            old->count++;
            return;
        }
        if (old->role == field.role && old->number == field.number &&
            old->report_id == field.report_id) {
            if (device->kind == HID_GAMEPAD && old->offset >= input_offset)
                *old = field;
            return;
        }
    }
    if (device->field_count < HID_FIELDS_MAX)
        device->fields[device->field_count++] = field;
}

static void add_input(HidDevice *device, const HidReader *reader, const HidInput *input)
{
    if (input->size == 0 || input->size > VALUE_BITS_MAX ||
        input->offset + input->size * input->count > UINT16_MAX)
        return;
    const uint32_t count = input->count < VALUES_MAX ? input->count : VALUES_MAX;
    for (uint32_t i = 0; i < count; i++) {
        const HidUsage usage = hid_usage(reader, i);
        if (usage > BUTTON(0) && usage <= BUTTON(HID_BUTTONS_MAX))
            device->button_count = int_max(device->button_count, (uint8_t)usage);
        HidField field = field_for(device->kind, input, i, usage);
        if (field.role == HID_ROLE_NONE || (input->is_list && i > 0))
            continue;
        if (input->is_list) {
            field.count = (uint8_t)count;
            const int64_t last = (int64_t)field.number + field.maximum - field.minimum;
            if (last > device->button_count && last <= HID_BUTTONS_MAX)
                device->button_count = (int)last;
        }
        add_field(device, field, input->offset);
    }
}

int hid_parse(const uint8_t *descriptor, size_t size, UsbIdentity identity, HidDevice *devices,
              int capacity)
{
    HidReader reader = {.rest = descriptor, .size = size};
    HidDevice *device = NULL; /* for the collection that is open */
    int count = 0;
    for (;;) {
        HidInput input;
        const HidRead found = hid_read(&reader, &input);
        if (found == HID_READ_MALFORMED)
            return -1;
        if (found == HID_READ_INPUT) {
            if (device)
                add_input(device, &reader, &input);
            continue;
        }
        count += device && device->field_count > 0;
        if (found == HID_READ_END)
            break;
        const HidKind kind = kind_of(reader.application);
        device = kind && count < capacity ? &devices[count] : NULL;
        if (device)
            *device = (HidDevice){.kind = kind, .identity = identity};
    }
    for (int i = 0; i < count; i++)
        devices[i].has_report_ids = reader.has_report_ids;
    return count;
}
