/* Other programs. No shell is involved, and none of them outlives the command. */
#pragma once

#include <gio/gio.h>

GSubprocessLauncher *program_launcher(GSubprocessFlags flags);

/* When the command ends, the program is asked to stop rather than killed, and may tidy up. */
void program_end_gently(GSubprocessLauncher *launcher);

/* If the program is not installed, the failure names `package`. */
GSubprocess *program_start(GSubprocessLauncher *launcher, const char *const *argv,
                           const char *package);

/* Runs it to the end, in the workspace. What it prints is shown only if it fails. */
void program_run(const char *const *argv, const char *package);

/* The same, but returns what it printed, which the caller frees. */
char *program_output(const char *const *argv, const char *package);
