#include "tools/emulator/qemu.h"

#include "formats/pack.h"
#include "tools/host/failure.h"
#include "tools/host/program.h"
#include "tools/host/workspace.h"

#include <fcntl.h>
#include <sys/socket.h>

#define SERIAL_FD     3
#define UEFI_FIRMWARE "/usr/share/OVMF/OVMF_CODE_4M.fd"
#define UEFI_SETTINGS "/usr/share/OVMF/OVMF_VARS_4M.fd"

enum { VNC_FIRST_PORT = 5900 };

/* QEMU cannot change the size of a disk or of the memory. So one that is reused gets a disk that
 * holds any image, nearly all of it a hole in the file, and its memory in large steps. */
enum { REUSED_DISK_BYTES = PACK_MAX_SIZE + (64 << 20), REUSED_MEMORY_STEP_MB = 64 };

typedef struct {
    const char *name, *command;
    const char *sound_card; /* the last device is the one that plays */
    int memory_mb;
    bool memory_grows; /* by what the image needs; the 486 stays at 4 MB, to test that limit */
    bool is_uefi;
} Machine;

static const Machine machines[] = {
    {"pc", "qemu-system-i386 -machine pc", "intel-hda -device hda-output", 64, true, false},
    /* Not with its usual Cirrus card, of which QEMU 10 refreshes only the top 52 rows. */
    {"486", "qemu-system-i386 -machine isapc -cpu 486,-fpu -vga std", "sb16", 4, false, false},
    {"uefi",
     "qemu-system-x86_64 -machine q35,i8042=off -device qemu-xhci -device usb-kbd -device usb-mouse"
     " -drive if=pflash,format=raw,readonly=on,file=" UEFI_FIRMWARE
     " -drive if=pflash,format=raw,snapshot=on,file=" UEFI_SETTINGS,
     "ich9-intel-hda -device hda-output", 256, true, true},
};

static const Machine *machine_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        if (!name || g_str_equal(name, machines[i].name))
            return &machines[i];
    }
    fail("--machine: '%s' is none of 486, pc and uefi", name);
}

/* Adds words that are split at spaces, with quotes to keep them together. */
static G_GNUC_PRINTF(2, 3) void add(GStrvBuilder *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_auto(GStrv) words = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_shell_parse_argv(text, NULL, &words, &error))
        fail("--qemu: %s", error->message);
    g_strv_builder_addv(command, (const char **)words);
}

static void add_machine(GStrvBuilder *command, const Machine *machine, const Disk *disk,
                        bool is_reused)
{
    if (machine->is_uefi && !g_file_test(UEFI_FIRMWARE, G_FILE_TEST_EXISTS))
        fail(UEFI_FIRMWARE " is missing; install the package ovmf");
    if (machine->is_uefi && disk->medium == MEDIUM_FLOPPY)
        fail("a UEFI PC cannot boot a floppy; build an .iso");

    /* Under UEFI, GRUB takes only a quarter of the memory to load into. */
    int needed_mb = disk->settings.memory_kb / 1024 * (machine->is_uefi ? 4 : 1);
    if (is_reused)
        needed_mb += REUSED_MEMORY_STEP_MB - needed_mb % REUSED_MEMORY_STEP_MB;
    add(command, "%s -m %d -nic none -no-reboot -name Tileboot", machine->command,
        machine->memory_mb + (machine->memory_grows ? needed_mb : 0));
}

/* An .iso is a CD, unless it will be written to. Without werror, QEMU would pause the PC when
 * the host's disk is full. */
static const char *connect_drive(GStrvBuilder *command, const Machine *machine, const Disk *disk,
                                 bool is_reused)
{
    const bool is_floppy = disk->medium == MEDIUM_FLOPPY;
    if (is_floppy || (disk->settings.save_header == 0 && !is_reused)) {
        add(command, "-boot %s", is_floppy ? "a" : "d");
        return is_floppy ? "if=floppy" : "if=ide,index=2,media=cdrom";
    }
    add(command, machine->is_uefi ? "-device usb-storage,drive=stick,bootindex=0" : "-boot c");
    return machine->is_uefi ? "if=none,id=stick,werror=report" : "if=ide,werror=report";
}

static void add_drive(GStrvBuilder *command, const Machine *machine, const Disk *disk,
                      bool is_reused)
{
    g_autofree char *path = workspace_path(DISK_FILE);
    g_autoptr(GString) drive = g_string_new(path);
    g_string_replace(drive, ",", ",,", 0);
    g_string_prepend(drive, ",format=raw,file=");
    g_string_prepend(drive, connect_drive(command, machine, disk, is_reused));
    g_strv_builder_add_many(command, "-drive", drive->str, NULL);
}

/* A window that zooms starts at 640x480, which would shrink a larger screen. QEMU's GTK window
 * stops drawing while a Sound Blaster plays. */
static void add_window(GStrvBuilder *command, const Machine *machine, Size screen)
{
    if (g_str_equal(machine->sound_card, "sb16"))
        add(command, "-display sdl");
    else
        add(command, "-display gtk,zoom-to-fit=%s", options_fits_vga(screen) ? "on" : "off");
}

/* Sound moves in steps of timer-period microseconds, and long ones delay it. */
static void add_sound(GStrvBuilder *command, const Machine *machine, bool is_heard)
{
    add(command, "-audiodev %s,id=sound", is_heard ? "sdl,timer-period=2500" : "none");
    add(command, "-machine pcspk-audiodev=sound -device %s,audiodev=sound", machine->sound_card);
}

static void add_listeners(GStrvBuilder *command, const QemuOptions *options)
{
    if (options->vnc_port && options->vnc_port < VNC_FIRST_PORT)
        fail("--vnc: the port must be %d or above", VNC_FIRST_PORT);
    if (options->vnc_port)
        add(command, "-vnc 127.0.0.1:%d", options->vnc_port - VNC_FIRST_PORT);
    if (options->gdb_port)
        add(command, "-S -gdb tcp:127.0.0.1:%d", options->gdb_port);
}

static GStrv command_line(const QemuOptions *options, const Disk *disk, bool window)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    const Machine *machine = machine_named(options->machine);
    add_machine(command, machine, disk, options->is_reused);
    add_sound(command, machine, window);
    add_drive(command, machine, disk, options->is_reused);
    if (window)
        add_window(command, machine, disk->settings.size);
    else
        add(command, "-display none");
    add_listeners(command, options);
    if (options->is_reused)
        add(command, "-no-shutdown");
    add(command, "-qmp stdio -chardev socket,id=log,fd=%d -serial chardev:log", SERIAL_FD);
    if (options->extra && options->extra[0])
        add(command, "%s", options->extra);
    return g_strv_builder_end(command);
}

bool qemu_wants_window(const QemuOptions *options)
{
    const char *x11 = g_getenv("DISPLAY"), *wayland = g_getenv("WAYLAND_DISPLAY");
    return !options->vnc_port && ((x11 && x11[0]) || (wayland && wayland[0]));
}

/* Returns the other end, for QEMU. */
static int open_lines(QemuLines *lines)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        fail("cannot connect to QEMU: %s", g_strerror(errno));
    g_autoptr(GError) error = NULL;
    *lines = (QemuLines){g_socket_new_from_fd(ends[0], &error), g_string_new(NULL), false};
    fail_on(error);
    return ends[1];
}

Qemu qemu_start(const QemuOptions *options, Disk *disk, bool window)
{
    Qemu qemu = {
        .command_line = command_line(options, disk, window),
        .has_window = window,
        .is_reused = options->is_reused,
    };
    disk_save(disk, qemu.is_reused ? REUSED_DISK_BYTES : 0);

    g_autoptr(GSubprocessLauncher) launcher = program_launcher(G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_take_fd(launcher, open_lines(&qemu.serial_port), SERIAL_FD);
    const int monitor = open_lines(&qemu.answers);
    g_subprocess_launcher_take_stdin_fd(launcher, monitor);
    g_subprocess_launcher_take_stdout_fd(launcher, fcntl(monitor, F_DUPFD_CLOEXEC, 0));

    /* A host with no sound then runs silently, where QEMU would refuse to start. */
    const bool has_sound_card = g_file_test("/proc/asound/card0", G_FILE_TEST_EXISTS);
    g_subprocess_launcher_setenv(launcher, "SDL_AUDIODRIVER",
                                 has_sound_card ? "pulseaudio,alsa,dummy" : "pulseaudio,dummy",
                                 FALSE);

    qemu.process =
        program_start(launcher, (const char *const *)qemu.command_line, "qemu-system-x86");
    return qemu;
}

void qemu_boot_again(Qemu *qemu, const QemuOptions *options, Disk *disk)
{
    if (!qemu_rewind(qemu))
        return;
    const bool window = qemu_wants_window(options);
    g_auto(GStrv) wanted = command_line(options, disk, window);
    if (g_strv_equal((const char *const *)wanted, (const char *const *)qemu->command_line)) {
        disk_save(disk, REUSED_DISK_BYTES);
        qemu_resume(qemu);
    } else {
        qemu_quit(qemu);
        *qemu = qemu_start(options, disk, window);
    }
}
