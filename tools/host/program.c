#include "tools/host/program.h"

#include "tools/host/failure.h"
#include "tools/host/workspace.h"

#include <signal.h>
#include <sys/prctl.h>

static void die_with_parent(gpointer signal_number)
{
    prctl(PR_SET_PDEATHSIG, GPOINTER_TO_INT(signal_number));
}

GSubprocessLauncher *program_launcher(GSubprocessFlags flags)
{
    GSubprocessLauncher *launcher = g_subprocess_launcher_new(flags);
    g_subprocess_launcher_set_child_setup(launcher, die_with_parent, GINT_TO_POINTER(SIGKILL),
                                          NULL);
    return launcher;
}

void program_end_gently(GSubprocessLauncher *launcher)
{
    g_subprocess_launcher_set_child_setup(launcher, die_with_parent, GINT_TO_POINTER(SIGTERM),
                                          NULL);
}

GSubprocess *program_start(GSubprocessLauncher *launcher, const char *const *argv,
                           const char *package)
{
    g_autoptr(GError) error = NULL;
    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, argv, &error);
    if (g_error_matches(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
        fail("%s is missing; install the package %s", argv[0], package);
    fail_on(error);
    return process;
}

char *program_output(const char *const *argv, const char *package)
{
    g_autoptr(GSubprocessLauncher) launcher =
        program_launcher(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_autofree char *folder = workspace_path(".");
    g_subprocess_launcher_set_cwd(launcher, folder);
    g_autoptr(GSubprocess) process = program_start(launcher, argv, package);

    g_autoptr(GBytes) said = NULL;
    g_autoptr(GError) error = NULL;
    g_subprocess_communicate(process, NULL, NULL, &said, NULL, &error);
    fail_on(error);
    char *text = g_strndup(g_bytes_get_data(said, NULL), g_bytes_get_size(said));
    if (!g_subprocess_get_successful(process))
        fail("%s failed:\n%s", argv[0], text ? text : "");
    return text ? text : g_strdup("");
}

void program_run(const char *const *argv, const char *package)
{
    g_free(program_output(argv, package));
}
