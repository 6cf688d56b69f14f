// Each command skips argv[0] and returns the exit status.
#pragma once

int reduce_command(int argc, char **argv);
int blame_command(int argc, char **argv);
int triage_command(int argc, char **argv);
int clone_command(int argc, char **argv);
int check_command(int argc, char **argv);
int regions_command(int argc, char **argv);
