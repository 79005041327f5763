/* The tileboot command. */
#include "tools/cli/commands.h"
#include "tools/host/files.h"
#include "tools/host/makefile.h"
#include "tools/host/workspace.h"

#include <locale.h>
#include <stdio.h>

static void command_sdk(G_GNUC_UNUSED const Arguments *arguments)
{
    g_autofree char *folder = files_in_sdk(NULL);
    g_autofree char *escaped = makefile_escape(folder);
    puts(escaped);
}

int main(int argc, char **argv)
{
    static void (*const commands[])(const Arguments *) = {
        [COMMAND_RUN] = command_run,         [COMMAND_BUILD] = command_build,
        [COMMAND_SHOT] = command_shot,       [COMMAND_SAVES] = command_saves,
        [COMMAND_NEW] = command_new,         [COMMAND_SDK] = command_sdk,
        [COMMAND_EXPLAIN] = command_explain, [COMMAND_WATCH] = command_watch,
        [COMMAND_PROFILE] = command_profile,
    };

    /* Only the character set: numbers in files are read the same way everywhere. */
    setlocale(LC_CTYPE, "");
    setlinebuf(stdout);

    const Arguments arguments = arguments_parse(argc, argv);
    workspace_open();
    commands[arguments.command](&arguments);
    return 0;
}
