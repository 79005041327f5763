/* tools/cli: the tileboot command. main.c parses the command line (arguments.h) and calls one of
 * these, each of which has a file of its own and returns only on success. They leave the work to
 * the other folders, which depend one way: cli, emulator, image, content, host. */
#pragma once

#include "tools/cli/arguments.h"

void command_build(const Arguments *arguments);
void command_run(const Arguments *arguments);
void command_watch(const Arguments *arguments); /* also for run --watch */
void command_shot(const Arguments *arguments);
void command_profile(const Arguments *arguments);
void command_saves(const Arguments *arguments);
void command_new(const Arguments *arguments);
void command_explain(const Arguments *arguments);
