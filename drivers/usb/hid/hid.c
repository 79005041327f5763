/* Mice, tablets, gamepads and joysticks, by their report descriptors. The boot protocol is only a
 * mouse's second choice, because some tablets claim it too. */
#include "drivers/usb/pads/hid.h"

#include "drivers/usb/hid/class.h"
#include "drivers/usb/pads/descriptor.h"
#include "drivers/usb/pads/hid_buttons.h"

enum { PARTS_MAX = GAMEPADS_MAX, POINTER_BUTTONS = 3 };
enum { BOOT_BUTTONS, BOOT_X, BOOT_Y, BOOT_REPORT_SIZE };

/* An interface may hold several devices, its parts. */
typedef struct {
    int part_count; /* 0 for the boot protocol */
    HidDevice parts[PARTS_MAX];
    int gamepad_numbers[PARTS_MAX];
    uint8_t buttons[PARTS_MAX]; /* of a pointer, as last passed on */
} Hid;

_Static_assert(sizeof(Hid) <= USB_PAGE, "a driver's state takes one page");

static void pass_on_pointer(uint8_t *buttons, PointerReport report)
{
    usb_input->move(report.movement);
    if (report.has_position)
        usb_input->point(report.position);
    for (int i = 0; i < POINTER_BUTTONS; i++)
        if ((*buttons ^ report.buttons) >> i & 1)
            usb_input->key((Key)(KEY_MOUSE_LEFT + i), report.buttons >> i & 1);
    *buttons = report.buttons;
}

static void receive(UsbBinding *binding, UsbBytes report)
{
    Hid *hid = binding->state;
    if (hid->part_count == 0 && report.size >= BOOT_REPORT_SIZE) {
        const Point movement = {(int8_t)report.bytes[BOOT_X], (int8_t)report.bytes[BOOT_Y]};
        pass_on_pointer(hid->buttons, (PointerReport){.buttons = report.bytes[BOOT_BUTTONS],
                                                      .movement = movement});
    }
    for (int i = 0; i < hid->part_count; i++) {
        HidDevice *part = &hid->parts[i];
        if (!hid_decode(part, report.bytes, report.size))
            continue;
        if (part->kind == HID_GAMEPAD)
            usb_input->change_gamepad(hid->gamepad_numbers[i], part->gamepad);
        else
            pass_on_pointer(&hid->buttons[i], part->pointer);
    }
}

static bool wants(const UsbInterface *interface)
{
    return interface->class_code >> 16 == CLASS_HID;
}

static UsbResult find_parts(UsbBinding *binding, const UsbInterface *interface, size_t *longest)
{
    Hid *hid = binding->state;
    const UsbRequest request = {USB_IN | TO_INTERFACE, GET_DESCRIPTOR, DESCRIPTOR_REPORT << 8,
                                interface->number, interface->report_descriptor_size};
    if (request.size == 0 || request.size > USB_PAGE)
        return USB_MALFORMED;
    uint8_t *descriptor = usb_alloc();
    size_t size = 0;
    UsbResult result =
        descriptor ? usb_control(binding->device, request, descriptor, &size) : USB_NO_MEMORY;
    if (result == USB_OK) {
        const int count =
            hid_parse(descriptor, size, binding->device->identity, hid->parts, PARTS_MAX);
        hid->part_count = int_max(count, 0);
        *longest = count > 0 ? hid_longest_report(descriptor, size) : 0;
        if (count <= 0)
            result = count < 0 ? USB_MALFORMED : USB_UNWANTED;
    }
    usb_free(descriptor);
    return result;
}

static UsbResult bind(UsbBinding *binding, const UsbInterface *interface)
{
    Hid *hid = binding->state;
    if (hid_needs_own_driver(binding->device->identity))
        return USB_UNWANTED;
    size_t longest = 0;
    UsbResult result = find_parts(binding, interface, &longest);
    if (result == USB_OK || interface->class_code == CLASS_BOOT_MOUSE)
        result = hid_choose_reports(binding->device, interface, hid->part_count == 0);
    if (result == USB_OK)
        result = usb_listen(binding, interface, longest);
    binding->kind = hid->parts[0].kind == HID_GAMEPAD && hid->part_count ? "HID pad" : "pointer";
    for (int i = 0; result == USB_OK && i < hid->part_count; i++)
        if (hid->parts[i].kind == HID_GAMEPAD)
            hid->gamepad_numbers[i] = hid_attach_gamepad(binding->device);
    return result;
}

static void unbind(UsbBinding *binding)
{
    Hid *hid = binding->state;
    for (int i = 0; i < PARTS_MAX; i++) {
        pass_on_pointer(&hid->buttons[i], (PointerReport){0});
        usb_input->detach_gamepad(hid->gamepad_numbers[i]);
    }
}

const UsbDriver usb_hid_driver = {wants, bind, receive, NULL, unbind};
