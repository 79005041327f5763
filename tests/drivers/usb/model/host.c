/* See host.h. */
#include "tests/drivers/usb/model/host.h"

#include "drivers/storage/usb_disk.h"
#include "drivers/usb/device.h"
#include "drivers/usb/xhci/xhci.h"
#include "tests/drivers/usb/model/controller.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <string.h>

enum { STEP = 250 }; /* microseconds */

char logged[LOGGED_MAX];
int held[KEY_COUNT], keyboards;
Point moved;
int gamepads;
GamepadReport gamepad;
unsigned longest_step;
void (*meanwhile)(void);
static unsigned accesses_before;
static bool is_working;

/* The kernel. */

static void log_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *end = logged + strlen(logged);
    assert_true(end < logged + sizeof logged - 200);
    end[vsnprintf(end, 198, format, arguments)] = '\n';
    va_end(arguments);
}

static void end_step(void)
{
    if (model.accesses - accesses_before > longest_step)
        longest_step = model.accesses - accesses_before;
    accesses_before = model.accesses;
}

static void pass_time(void)
{
    end_step();
    model_advance(STEP);
    while (usb_poll())
        end_step();
    if (meanwhile)
        meanwhile();
}

static Time now(void)
{
    return (Time)(microseconds * CLOCK_HERTZ / 1000000);
}

/* False if there was none. A disk's calls wait for the work from outside it. */
static bool do_work(void)
{
    if (is_working || !usb_has_work())
        return false;
    is_working = true;
    usb_work();
    is_working = false;
    return true;
}

static bool wait_until(Condition *is_met, void *context, Time timeout)
{
    const Time start = now();
    do {
        pass_time();
        do_work();
        if (is_met(context))
            return true;
    } while (now() - start <= timeout);
    return false;
}

static volatile void *map_registers(uint64_t address, size_t size)
{
    assert_true(address == 0xE000000000 && size == 0x10000);
    return &model;
}

static void *alloc_dma(DmaRequest request)
{
    return model_alloc(request.size, request.alignment);
}

static void on_key(Key key, bool down)
{
    held[key] += down ? 1 : -1;
    assert_true(held[key] >= 0);
}

static void on_move(Point movement)
{
    moved = point_add(moved, movement);
}

static void count_keyboards(int change)
{
    keyboards += change;
}

static int attach_gamepad(void)
{
    return ++gamepads;
}

static void change_gamepad(int number, GamepadReport latest)
{
    assert_in_range(number, 1, gamepads);
    gamepad = latest;
}

static void detach_gamepad(int number)
{
    gamepads -= number > 0;
}

/* A class driver with bulk pipes, for a device that sends back what it gets. */

static bool wants_echo(const UsbInterface *interface)
{
    return interface->class_code == 0xFF0000;
}

static UsbResult bind_echo(UsbBinding *binding, const UsbInterface *interface)
{
    UsbDevice *device = binding->device;
    UsbPipe *in = NULL, *out = NULL;
    assert_int_equal(usb_open(device, usb_find_endpoint(interface, USB_BULK, USB_IN), &in), USB_OK);
    assert_int_equal(usb_open(device, usb_find_endpoint(interface, USB_BULK, 0), &out), USB_OK);
    assert_int_equal(usb_transfer(in, device->buffer, 512, 50), USB_NO_ANSWER);
    for (size_t i = 0; i < 200; i++) {
        memset(binding->state, (int)i, REPORT_MAX);
        assert_int_equal(usb_transfer(out, binding->state, i % REPORT_MAX + 1, 50), USB_OK);
        assert_int_equal(usb_transfer(in, device->buffer, 512, 50), USB_OK);
        assert_int_equal(in->length, i % REPORT_MAX + 1);
        assert_memory_equal(device->buffer, binding->state, in->length);
    }
    binding->kind = "echo";
    return USB_OK;
}

static void unbind_echo(UsbBinding *binding)
{
    (void)binding;
}

/* For the tests. */

void assert_logged(const char *text)
{
    if (!strstr(logged, text))
        fail_msg("\"%s\" is not in:\n%s", text, logged);
}

void settle(void)
{
    const uint64_t start = microseconds;
    for (uint64_t busy_at = start; microseconds - busy_at < 300 * MILLISECOND; pass_time()) {
        assert_true(microseconds - start < 60000 * MILLISECOND);
        if (do_work())
            busy_at = microseconds;
    }
}

void start_with(void (*from_the_start)(void))
{
    static const Services services = {.map_registers = map_registers,
                                      .alloc_dma = alloc_dma,
                                      .now = now,
                                      .wait_until = wait_until,
                                      .log = log_line};
    static const UsbDriver echo_driver = {wants_echo, bind_echo, NULL, NULL, unbind_echo};
    static const UsbDriver *const drivers[] = {&usb_keyboard_driver, &usb_hid_driver,
                                               &usb_xbox_driver,     &echo_driver,
                                               &usb_disk_driver,     NULL};
    static const UsbInputCalls calls = {.key = on_key,
                                        .move = on_move,
                                        .count_keyboards = count_keyboards,
                                        .attach_gamepad = attach_gamepad,
                                        .change_gamepad = change_gamepad,
                                        .detach_gamepad = detach_gamepad};
    memset(logged, 0, sizeof logged);
    memset(held, 0, sizeof held);
    keyboards = gamepads = 0;
    gamepad = (GamepadReport){0};
    moved = (Point){0, 0};
    accesses_before = longest_step = 0;
    meanwhile = from_the_start;
    is_working = false;
    usb_input = &calls;
    usb_init(&services, drivers);
    xhci_add_controllers();
    settle();
}

void start(void)
{
    start_with(NULL);
}
